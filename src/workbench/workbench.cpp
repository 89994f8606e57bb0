#include "workbench/workbench.hpp"

namespace cleave {
namespace {

Shared<Tree> build_for_command(const TreeType* const& type, const Shared<Model>& model, const TreeSettings& settings,
                               Progress& progress) {
    return build_tree(*type, model, settings, progress);
}

// The viewer reads the node table while drawing a frame, so the table is built here, in the background.
Shared<Tree> build_for_viewer(const TreeType* const& type, const Shared<Model>& model, const TreeSettings& settings,
                              Progress& progress) {
    Shared<Tree> tree = build_tree(*type, model, settings, progress);
    tree->nodes();
    return tree;
}

PreparedTree build_for_picking(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    Progress building(&progress, 0, 0.5F);
    Progress preparing(&progress, 0.5F, 1);
    return prepare_queries(build_tree(default_tree_type(), model, settings, building), preparing);
}

ConvexPolygons join_for_sorting(const Shared<Model>& model, const std::uint32_t& max_corners,
                                const std::optional<double>& thickness, Progress& progress) {
    return join_polygons(model->mesh, max_corners, thickness, &progress);
}

}  // namespace

Workbench::Workbench(Jobs& jobs)
    : jobs_(jobs),
      part_(jobs, "Leaving objects out", Pace::task, without_objects),
      prepared_(jobs, "Preparing for queries", Pace::optional, prepare_queries),
      picking_(jobs, "Preparing to pick", Pace::optional, build_for_picking),
      joined_(jobs, "Joining polygons", Pace::awaited, join_for_sorting),
      textures_(jobs, "Reading textures", Pace::awaited, decode_textures) {
    for (const TreeType* type : tree_types()) {
        trees_.try_emplace(type, jobs, "Building the " + std::string(type->noun), Pace::awaited,
                           jobs.in_background() ? build_for_viewer : build_for_command);
    }
}

void Workbench::set_model(Shared<Model> whole) {
    if (sets_) {
        // Sets that were baked with objects left out have another fingerprint than the whole model.
        const std::uint64_t fingerprint = fingerprint_of(whole->mesh);
        if (fingerprint != sets_->fingerprint && !(whole_ && fingerprint == fingerprint_of(whole_->mesh)))
            sets_ = nullptr;
    }
    whole_ = std::move(whole);
    part_.forget();
    show(whole_);
}

void Workbench::show(Shared<Model> model) {
    if (!model || model == model_) return;
    model_ = std::move(model);
    fingerprint_.reset();
    jobs_.forget();
}

bool Workbench::sets_fit() {
    if (!sets_ || !model_) return false;
    if (!fingerprint_) fingerprint_ = fingerprint_of(model_->mesh);
    return sets_->fingerprint == fingerprint_;
}

void Workbench::update(const Settings& settings) {
    if (settings.leave_out.empty()) part_.forget();
    picking_settings_.budget_mb = settings.trees.budget_mb;
    show(settings.leave_out.empty() ? whole_ : part_.current(whole_, settings.leave_out));
}

Shared<Tree> Workbench::tree(const TreeType& type, const Settings& settings) {
    TreeSettings own = type.own_settings(settings.trees);
    // The viewer's settings may be ahead of its model, while objects are being left out or put back.
    if (jobs_.in_background()) forget_triangles(own, model_->mesh.triangles.size());
    return trees_.at(&type).latest(&type, model_, own);
}

Shared<PreparedTree> Workbench::prepared(const Settings& settings) {
    const Shared<Tree> chosen = tree(settings);
    return chosen ? prepared_.latest(chosen) : nullptr;
}

Shared<PreparedTree> Workbench::picking() { return picking_.latest(model_, picking_settings_); }

std::optional<OrderSource> Workbench::order_source(const Settings& settings, Order order) {
    if (order->tree == nullptr) {
        OrderSource source{order, model_};
        if (order == table_order()) {
            used_table_ = true;
            source.table = settings.table;
        }
        const BspSettings& bsp = settings.trees.bsp;
        if (bsp.max_corners == 3 || order->sort_polygons == nullptr) return source;
        source.joined = joined_.latest(model_, bsp.max_corners, bsp.plane_thickness);
        return source.joined ? std::optional(source) : std::nullopt;
    }
    Shared<Tree> built = tree(*order->tree, settings);
    if (!built) return std::nullopt;
    return OrderSource{order, model_, std::move(built)};
}

Shared<Textures> Workbench::textures() { return whole_->mesh.textures.empty() ? nullptr : textures_.latest(whole_); }

std::vector<std::string> Workbench::warnings() const {
    std::vector<std::string> found;
    if (const Shared<Textures> decoded = textures_.made()) found = decoded->warnings;
    for (const TreeType* type : tree_types()) {
        const Shared<Tree> built = trees_.at(type).made();
        if (!built) continue;
        for (std::string& warning : built->warnings()) found.push_back(std::move(warning));
    }
    return found;
}

}  // namespace cleave
