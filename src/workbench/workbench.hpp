#pragma once

#include <map>

#include "jobs/derived.hpp"
#include "settings/settings.hpp"
#include "trees/baked_sets.hpp"
#include "trees/tree.hpp"

namespace cleave {

// Holds a model and its trees. A tree is built when it is first asked for, and rebuilt when its settings change. With
// background jobs, a getter returns null until the first build ends, and the previous tree during a rebuild.
class Workbench {
public:
    explicit Workbench(Jobs& jobs);

    Jobs& jobs() const { return jobs_; }

    // Replaces the model, and discards everything that was derived from the previous one. Baked sets stay only if
    // they still fit.
    void set_model(Shared<Model> whole);
    // Applies the memory budget and leaves out the objects that the settings name. Call it before any getter.
    void update(const Settings& settings);

    const Shared<Model>& whole_model() const { return whole_; }
    const Shared<Model>& model() const { return model_; }

    Shared<Tree> tree(const TreeType& type, const Settings& settings);
    // Returns the kind of tree that the settings choose.
    Shared<Tree> tree(const Settings& settings) { return tree(*settings.tree, settings); }
    // Returns that tree, prepared for queries.
    Shared<PreparedTree> prepared(const Settings& settings);
    // Returns the tree for mouse picking and for the fleet. It has default settings, so it misses no hits and no slider
    // rebuilds it.
    Shared<PreparedTree> picking();
    // Returns nothing until the order's tree has been built, or its polygons joined.
    std::optional<OrderSource> order_source(const Settings& settings, Order order);
    Shared<Textures> textures();

    // Holds sets that were baked or read, in place of any others. Null drops them.
    void set_sets(Shared<BakedSets> sets) { sets_ = std::move(sets); }
    const Shared<BakedSets>& held_sets() const { return sets_; }
    // Whether they were baked for model(). They are not while other objects are left out than were then.
    bool sets_fit();
    // Returns the sets to cull with: null unless some are held, they fit, and the settings use them.
    Shared<BakedSets> sets(const Settings& settings) { return settings.use_sets && sets_fit() ? sets_ : nullptr; }

    bool has_built(const TreeType& type) const { return trees_.at(&type).made() != nullptr; }
    bool has_joined_polygons() const { return joined_.made() != nullptr; }
    bool has_used_table() const { return used_table_; }
    // Returns the warnings about the trees and textures that have been made so far.
    std::vector<std::string> warnings() const;

private:
    using DerivedTree = Derived<Tree, const TreeType*, Shared<Model>, TreeSettings>;

    void show(Shared<Model> model);

    Jobs& jobs_;
    Shared<Model> whole_;
    Shared<Model> model_;
    Shared<BakedSets> sets_;
    std::optional<std::uint64_t> fingerprint_;  // of model_, once it has been needed
    TreeSettings picking_settings_;
    bool used_table_ = false;
    Derived<Model, Shared<Model>, std::vector<std::uint32_t>> part_;
    std::map<const TreeType*, DerivedTree> trees_;
    Derived<PreparedTree, Shared<Tree>> prepared_;
    Derived<PreparedTree, Shared<Model>, TreeSettings> picking_;
    Derived<ConvexPolygons, Shared<Model>, std::uint32_t, std::optional<double>> joined_;
    Derived<Textures, Shared<Model>> textures_;
};

}  // namespace cleave
