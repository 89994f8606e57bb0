#pragma once

#include "cleave/octree/queries.hpp"
#include "scene/derived.hpp"
#include "scene/tree.hpp"

namespace cleave {

// An octree, packed for queries.
struct PackedTree {
    Shared<Tree> tree;
    OctreeQueries queries;
    double pack_ms = 0;
};

// The trees that an order is made from, kept alive.
struct OrderSource {
    Order order = Order::file;
    Shared<Model> model;
    Shared<Tree> tree;  // null for the orders that need none

    Subject subject() const;

    bool operator==(const OrderSource&) const = default;
};

// A model with its trees, each built when it is first asked for and again when its settings change. In the background,
// an answer is null at first, and then the earlier tree until the new one is ready.
class Workbench {
public:
    explicit Workbench(Jobs& jobs);

    Jobs& jobs() const { return jobs_; }

    // Replaces the model, and forgets all that was made from the one before.
    void set_model(Shared<Model> whole);
    // Takes the budget, and leaves out the objects that the settings name. Call it before asking for anything else.
    void update(const Settings& settings);

    const Shared<Model>& whole_model() const { return whole_; }
    const Shared<Model>& model() const { return model_; }

    Shared<Tree> octree(const Settings& settings);
    Shared<Tree> bsp(const Settings& settings);
    Shared<Tree> tree(const Settings& settings);
    // Nothing while its tree is missing.
    std::optional<OrderSource> order_source(const Settings& settings, Order order);
    Shared<PackedTree> packed(const Settings& settings);
    // With default settings, so that it misses nothing and no slider rebuilds it: for picking, and for the fleet.
    Shared<PackedTree> plain_packed();
    Shared<Textures> textures();

    // About the trees and textures made so far.
    std::vector<std::string> warnings() const;

private:
    void show(Shared<Model> model);

    Jobs& jobs_;
    Shared<Model> whole_;
    Shared<Model> model_;
    std::size_t budget_mb_ = Settings{}.budget_mb;
    Derived<Model, Shared<Model>, std::vector<std::uint32_t>> part_;
    Derived<Tree, Shared<Model>, OctreeSettings> octree_;
    Derived<Tree, Shared<Model>, BspSettings> bsp_;
    Derived<PackedTree, Shared<Tree>> packed_;
    Derived<PackedTree, Shared<Model>, std::size_t> plain_packed_;
    Derived<Textures, Shared<Model>> textures_;
};

}  // namespace cleave
