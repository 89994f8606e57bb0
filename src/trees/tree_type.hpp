// Describes a kind of tree, as opposed to a built one. Flags, menus, panels and tests loop over tree_types().
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cleave/support/progress.hpp"
#include "model/model.hpp"
#include "options/setting_table.hpp"
#include "trees/tree_settings.hpp"

namespace cleave {

class CellStyle;
class Tree;

// A button among a tree's controls.
struct TreeAction {
    std::string_view label;
    std::string_view help;
    bool (*available)(const TreeSettings&);
    void (*apply)(TreeSettings&, const Tree* shown);  // `shown` is null until the first tree is built
    std::string_view why_unavailable;
};

// How the viewer lays out a tree's settings. The lists hold the settings' names.
struct TreeControls {
    std::vector<std::string_view> main;       // shown in every workspace
    std::vector<std::string_view> secondary;  // shown in the Tree workspace, and folded away in the others
    std::vector<std::string_view> rare;       // always folded away
    std::vector<TreeAction> reset_actions;    // buttons that undo a choice which was made in the picture
    std::vector<TreeAction> presets;          // shown in the Tree workspace

    // These handle the keyboard shortcuts that change the depth limit and the leaf size.
    void (*step_depth)(TreeSettings&, const Tree* shown, int by) = nullptr;
    void (*step_leaf_size)(TreeSettings&, bool larger) = nullptr;
};

// Describes the back-to-front order that a kind of tree provides.
struct TreeOrder {
    std::string_view title;
    std::string_view help;
    bool exact = false;                      // correct from every viewpoint, unless a limit stopped the tree
    std::string_view advice;                 // one sentence for a person who compares the orders, or empty
    std::vector<std::string_view> settings;  // the settings shown beside the choice of order
};

// The two limits that stop subdivision.
struct SizeLimits {
    std::uint32_t max_triangles = 0;
    std::uint32_t max_depth = 0;

    auto operator<=>(const SizeLimits&) const = default;
};

// What one node and one triangle add to a query's counted work.
struct WorkWeights {
    double node = 0;
    double triangle = 0;
};

// The weights differ between trees, since one tests eight boxes or triangles at once where another tests one. They are
// nanoseconds on one processor, from a least-squares fit of the trials' times to their counts, over several models. The
// benchmark's group "race" checks them against the clock.
struct QueryWeights {
    WorkWeights ray;
    WorkWeights swept_sphere;
    WorkWeights sphere;
};

// The weights of a tree that leaves its queries to TableQueries.
inline constexpr QueryWeights kTableWeights{.ray = {130, 29}, .swept_sphere = {260, 120}, .sphere = {100, 105}};

// The parameters that the tuner sweeps: for each leaf size, it tries depths from first_depth() upward.
struct TuneAxes {
    SizeLimits (*get)(const TreeSettings&);
    void (*set)(TreeSettings&, SizeLimits);
    std::vector<std::uint32_t> query_leaf_sizes;
    std::vector<std::uint32_t> culling_leaf_sizes;
    // Null for a tree whose leaf size alone decides how deep it grows.
    std::uint32_t (*first_depth)(std::size_t triangles, std::uint32_t max_triangles) = nullptr;
    QueryWeights weights = kTableWeights;

    bool sweeps_depth() const { return first_depth != nullptr; }
};

inline std::uint32_t stepped_leaf_size(std::uint32_t triangles, bool larger) {
    return std::clamp(larger ? triangles * 2 : triangles / 2, 1U, 1U << 30);
}

struct TreeType {
    std::string_view name;   // the value of --tree, and a key in JSON
    std::string_view title;  // on a button
    std::string_view noun;   // within a sentence
    std::string_view help;
    Group group;                           // the heading of its settings in the help
    std::optional<std::uint32_t> deepest;  // the greatest depth that any setting allows, if there is one
    std::string_view slots;                // a sentence that says which child is in which slot

    void (*declare_settings)(SettingTable&, TreeSettings&);
    // Returns a copy with the other kinds' settings reset, so that changing those does not rebuild this tree.
    TreeSettings (*own_settings)(const TreeSettings&);
    // Call it through build_tree().
    Shared<Tree> (*build)(const Shared<Model>&, const TreeSettings&, Progress&);

    const CellStyle* cells;
    TreeControls controls;
    std::optional<TreeOrder> order;
    TuneAxes tune_axes;
};

std::span<const TreeType* const> tree_types();
inline const TreeType& default_tree_type() { return *tree_types().front(); }

// Throws Error, naming the model and the flag, if a setting names a triangle that the model lacks.
Shared<Tree> build_tree(const TreeType& type, const Shared<Model>& model, const TreeSettings& settings,
                        Progress& progress);

// Resets every setting that refers to triangle `first` or a later one. Call it when those are removed or renumbered.
void forget_triangles(TreeSettings& settings, std::size_t first = 0);
// Resets every setting that is specific to one model, such as a triangle id or a length.
void forget_model(TreeSettings& settings);

}  // namespace cleave
