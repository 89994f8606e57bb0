#pragma once

#include "scene/census.hpp"
#include "scene/derived.hpp"
#include "viewer/panels/node_list.hpp"

namespace cleave {

struct App;

// The selected node, the list of all, and the histograms.
class Inspector {
public:
    explicit Inspector(App& app);
    void draw();

private:
    void steps(const Census& census, NodeId node);
    void details(const Shared<Tree>& tree, NodeId node);
    void summary(const Census& census);

    App& app_;
    NodeList list_;
    Derived<std::vector<ObjectShare>, Shared<Tree>, NodeId> objects_;
};

}  // namespace cleave
