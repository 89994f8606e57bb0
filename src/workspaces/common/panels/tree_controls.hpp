// The controls of any kind of tree, laid out as its TreeType says.
#pragma once

#include <span>
#include <string>

#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// A row of buttons that chooses the kind of tree.
void tree_choice(ViewEditor& editor);

// Shows the named settings of that kind, apart from any in `except`.
void tree_settings(ViewEditor& editor, const TreeType& type, std::span<const std::string_view> names,
                   std::span<const std::string_view> except = {});
void main_tree_settings(ViewEditor& editor, const TreeType& type);
void tree_actions(ViewEditor& editor, std::span<const TreeAction> actions);
// Shows the secondary and rare settings in a collapsible section.
void other_tree_settings(ViewEditor& editor, const TreeType& type, std::span<const std::string_view> except = {});
// Opens the fold that holds the settings which are seldom changed. True while it is open.
bool more_tree_settings_fold();

// Returns the tree's summary for the status bar, or an empty string until the tree is built.
std::string tree_status(const Shared<Tree>& tree);

}  // namespace cleave
