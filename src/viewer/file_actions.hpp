// The actions of the File menu.
#pragma once

#include <string>

#include "trees/tree_type.hpp"
#include "viewer/file_writer.hpp"

namespace cleave {

class App;

// The model's name with no extension, which the proposed file names begin with.
std::string model_stem(App& app);

void ask_to_open(App& app);
void ask_to_save_view(App& app);
// The proposed file name is the model's name followed by `ending`, whose extension selects the format.
void ask_to_export(App& app, const std::string& title, const std::string& ending, const FileWriter::Exporter& exporter);
void ask_to_export_tree(App& app, const TreeType& type, const std::string& ending);
void ask_to_export_compact(App& app, const TreeType& type);
void ask_to_export_order(App& app, const std::string& ending);
void ask_to_export_mended(App& app);
void copy_command(App& app);

}  // namespace cleave
