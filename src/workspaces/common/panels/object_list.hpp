#pragma once

#include "model/object_search.hpp"
#include "settings/settings.hpp"

namespace cleave {

// Lists a model's objects, each with a checkbox to leave it out. The list can be searched and sorted.
class ObjectList {
public:
    void draw(const Shared<Model>& whole, Settings& settings);

private:
    void search_and_sort(const Shared<Model>& whole);
    void row(const Model& whole, Settings& settings, std::uint32_t object) const;
    void buttons(const Model& whole, Settings& settings) const;

    std::string search_;
    int order_ = 0;  // an ObjectOrder
    std::weak_ptr<const Model> listed_model_;
    std::vector<std::uint32_t> listed_;
    std::vector<double> sizes_;  // filled in only while the list is sorted by them
};

}  // namespace cleave
