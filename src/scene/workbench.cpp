#include "scene/workbench.hpp"

#include "cleave/support/stopwatch.hpp"

namespace cleave {
namespace {

template <class TreeSettings>
Tree build_tree(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    return {model, settings, progress};
}

PackedTree pack_tree(const Shared<Tree>& tree, Progress& progress) {
    const Stopwatch watch;
    OctreeQueries queries(tree->mesh(), *tree->octree(), &progress);
    return {tree, std::move(queries), watch.milliseconds()};
}

PackedTree pack_plain_tree(const Shared<Model>& model, const std::size_t& budget_mb, Progress& progress) {
    const OctreeSettings plain{.budget_bytes = budget_mb << 20};
    return pack_tree(std::make_shared<const Tree>(model, plain, progress), progress);
}

}  // namespace

Subject OrderSource::subject() const {
    return {&model->mesh, tree ? tree->octree() : nullptr, tree ? tree->bsp() : nullptr};
}

Workbench::Workbench(Jobs& jobs)
    : jobs_(jobs),
      part_(jobs, "Leaving objects out", Pace::errand, without_objects),
      octree_(jobs, "Building the octree", Pace::awaited, build_tree<OctreeSettings>),
      bsp_(jobs, "Building the BSP", Pace::awaited, build_tree<BspSettings>),
      packed_(jobs, "Packing the octree", Pace::optional, pack_tree),
      plain_packed_(jobs, "Preparing to pick", Pace::optional, pack_plain_tree),
      textures_(jobs, "Reading textures", Pace::awaited, decode_textures) {}

void Workbench::set_model(Shared<Model> whole) {
    whole_ = std::move(whole);
    part_.forget();
    show(whole_);
}

void Workbench::show(Shared<Model> model) {
    if (!model || model == model_) return;
    model_ = std::move(model);
    jobs_.forget();
}

void Workbench::update(const Settings& settings) {
    if (settings.leave_out.empty()) part_.forget();
    budget_mb_ = settings.budget_mb;
    show(settings.leave_out.empty() ? whole_ : part_.current(whole_, settings.leave_out));
}

Shared<Tree> Workbench::octree(const Settings& settings) { return octree_.latest(model_, octree_settings(settings)); }
Shared<Tree> Workbench::bsp(const Settings& settings) { return bsp_.latest(model_, bsp_settings(settings)); }

Shared<Tree> Workbench::tree(const Settings& settings) {
    return settings.tree == TreeKind::octree ? octree(settings) : bsp(settings);
}

std::optional<OrderSource> Workbench::order_source(const Settings& settings, Order order) {
    if (order != Order::octree && order != Order::bsp) return OrderSource{order, model_, nullptr};
    Shared<Tree> tree = order == Order::octree ? octree(settings) : bsp(settings);
    if (!tree) return std::nullopt;
    return OrderSource{order, model_, std::move(tree)};
}

Shared<PackedTree> Workbench::packed(const Settings& settings) {
    const Shared<Tree> tree = octree(settings);
    return tree ? packed_.latest(tree) : nullptr;
}

Shared<PackedTree> Workbench::plain_packed() { return plain_packed_.latest(model_, budget_mb_); }

Shared<Textures> Workbench::textures() { return whole_->mesh.textures.empty() ? nullptr : textures_.latest(whole_); }

std::vector<std::string> Workbench::warnings() const {
    std::vector<std::string> found;
    if (const Shared<Textures> decoded = textures_.made()) found = decoded->warnings;
    for (const Shared<Tree>& tree : {octree_.made(), bsp_.made()}) {
        if (const auto warning = tree ? tree->budget_warning() : std::nullopt) found.push_back(*warning);
    }
    return found;
}

}  // namespace cleave
