#pragma once

#include <array>

#include "scene/derived.hpp"
#include "scene/model.hpp"
#include "scene/settings.hpp"

namespace cleave {

struct App;

// All four orders, from the camera on show.
void orders_table(App& app);

// What each splitter makes of the open model.
class SplitterTable {
public:
    explicit SplitterTable(App& app);
    void draw();

    struct Row {
        BspStats stats;
        double build_ms = 0;
    };

private:
    using Trial = Derived<Row, Shared<Model>, BspSettings>;

    App& app_;
    std::array<Trial, 5> trials_;
    std::weak_ptr<const Model> asked_for_;  // a large model's are built only on request
};

}  // namespace cleave
