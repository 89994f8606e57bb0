#include "trees/tree_type.hpp"

#include <fmt/format.h>

#include <array>

#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "trees/bvh/bvh_type.hpp"
#include "trees/octree/octree_type.hpp"

namespace cleave {
namespace {

bool names_triangle_from(const Setting& setting, std::size_t first) {
    const Value value = setting.get();
    return setting.unit == Unit::triangle_id && !value.empty() && value[0] >= static_cast<double>(first);
}

void reset_settings(TreeSettings& settings, const auto& chosen) {
    SettingTable table;
    for (const TreeType* type : tree_types()) type->declare_settings(table, settings);
    for (const Setting& setting : table) {
        if (chosen(setting)) setting.set({});
    }
}

}  // namespace

std::span<const TreeType* const> tree_types() {
    static const std::array types{&octree_type(), &bsp_type(), &bvh_type()};
    return types;
}

Shared<Tree> build_tree(const TreeType& type, const Shared<Model>& model, const TreeSettings& settings,
                        Progress& progress) {
    TreeSettings own = type.own_settings(settings);
    SettingTable table;
    type.declare_settings(table, own);
    const std::size_t triangles = model->mesh.triangles.size();
    for (const Setting& setting : table) {
        if (!names_triangle_from(setting, triangles)) continue;
        throw Error(fmt::format("{}: --{} names triangle {:.0f}, but the last is {}", printable(model->source),
                                setting.name, setting.get()[0], triangles - 1));
    }
    return type.build(model, own, progress);
}

void forget_triangles(TreeSettings& settings, std::size_t first) {
    reset_settings(settings, [&](const Setting& setting) { return names_triangle_from(setting, first); });
}

void forget_model(TreeSettings& settings) {
    reset_settings(settings, [](const Setting& setting) { return setting.unit != Unit::none; });
}

}  // namespace cleave
