#include "ui/file_dialog.hpp"

#include <algorithm>
#include <cstdlib>

#include "cleave/platform/user.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "report/number_text.hpp"
#include "ui/imgui_versions.hpp"
#include "ui/widgets.hpp"

namespace cleave {

namespace fs = std::filesystem;

namespace {

constexpr char kSeparator = static_cast<char>(fs::path::preferred_separator);

std::string place_name(const fs::path& path) {
    return printable((path.has_filename() ? path.filename() : path).string());
}

// A path that is too wide loses its first folders, since the last ones say most.
std::string shortened_path(const fs::path& path, float width) {
    std::string text = printable(path.string());
    while (ui::text_width(text) > width) {
        const std::size_t next = text.find(kSeparator, text.find(kSeparator) + 1);
        if (next == std::string::npos) break;
        text.replace(0, next, "…");
    }
    return ui::shortened(text, width);
}

}  // namespace

void FileDialog::ask(FileRequest request) {
    if (picker_ && request.proposed_name.empty()) return picker_(std::move(request));
    request_ = std::move(request);
    typed_ = request_->proposed_name;
    std::error_code ignored;
    working_folder_ = fs::current_path(ignored);
    enter(fs::is_directory(folder_, ignored) ? folder_ : working_folder_);
}

bool FileDialog::listed(const fs::path& file) const {
    const std::vector<std::string>& wanted = request_->extensions;
    return wanted.empty() || std::ranges::find(wanted, extension_of(file)) != wanted.end();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    if (error) folder_ = folder;
    folder_.make_preferred();
    entries_.clear();
    to_replace_.clear();
    wants_focus_ = true;
    for (fs::directory_iterator next(folder_, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        std::error_code unknown;
        const std::string name = printable(next->path().filename().string());
        const bool is_folder = next->is_directory(unknown);
        if (name.starts_with('.') || !(is_folder || listed(next->path()))) continue;
        const std::uintmax_t bytes = next->file_size(unknown);
        entries_.push_back(
            {next->path(), is_folder ? name + kSeparator : name, is_folder, unknown ? "" : bytes_text(bytes)});
    }
    error_text_ = error ? printable(folder_.string()) + ": " + error.message() : "";
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
    });
    if (folder_.has_relative_path())
        entries_.insert(entries_.begin(), {folder_.parent_path(), std::string("..") + kSeparator, true, "up"});
}

void FileDialog::choose(fs::path path) {
    const bool saving = !request_->proposed_name.empty();
    const bool typed = path == typed_;
    const fs::path home = home_folder();
    if (!home.empty() && !path.empty() && *path.begin() == "~") path = home.string() + path.string().substr(1);
    path = picker_ ? path.filename() : folder_ / path;
    std::error_code ignored;
    if (!picker_ && fs::is_directory(path, ignored)) {
        // A name that was typed for saving survives a change of folder, unless it was that folder's own.
        if (!saving || typed) typed_ = request_->proposed_name;
        return enter(path);
    }
    wants_focus_ = true;
    if (saving && typed && !path.has_extension()) path += request_->extensions.at(0);
    const std::string name = printable(path.filename().string());
    const bool exists = fs::exists(path, ignored);
    if (!exists && !(saving && typed)) {
        error_text_ = name + ": no such file or folder";
    } else if (saving && exists && to_replace_ != path && !picker_) {
        error_text_ = name + " exists. Save again to replace it.";
        to_replace_ = path;
    } else {
        folder_ = path.parent_path();
        std::exchange(request_, std::nullopt)->answer(path);
    }
}

std::optional<fs::path> FileDialog::draw_places(const std::vector<std::string>& recent) const {
    std::optional<fs::path> chosen;
    int rows = 0;
    const auto place = [&](const std::string& name, const fs::path& path) {
        if (path.empty()) return;
        if (ui::list_row(rows++, name, "", path == folder_)) chosen = path;
        ui::tooltip(printable(path.string()));
    };
    const auto section = [&](std::string_view title, const std::vector<fs::path>& paths) {
        if (!paths.empty()) ui::heading(title);
        for (const fs::path& path : paths) place(place_name(path), path);
    };
    const fs::path home = home_folder();
    const bool opens_models = request_->proposed_name.empty() && !request_->extensions.empty();
    std::vector<fs::path> folders;
    std::vector<fs::path> files;
    for (const std::string& file : recent) {
        const fs::path folder = fs::path(file).parent_path();
        if (folder != home && folder != working_folder_ && std::ranges::count(folders, folder) == 0)
            folders.push_back(folder);
        if (opens_models && listed(file)) files.emplace_back(file);
    }
    ui::heading("Places");
    place("Home", home);
    place("Working folder", working_folder_);
    section("Drives", drives());
    section("Recent folders", folders);
    section("Recent files", files);
    return chosen;
}

std::optional<fs::path> FileDialog::draw_entries() {
    std::optional<fs::path> chosen;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const std::string name = entry.path.filename().string();
            if (!ui::list_row(i, entry.name, entry.size, !entry.is_folder && typed_ == name)) continue;
            const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            // A folder opens on the first click, so a second would land on some other entry.
            if (entry.is_folder ? !twice : twice && typed_ == name) chosen = entry.path;
            if (!entry.is_folder) typed_ = name;
        }
    }
    return chosen;
}

void FileDialog::draw_lists(const std::vector<std::string>& recent) {
    const float rows = 2 + (request_->options ? request_->option_rows : 0);
    const float below = ImGui::GetFrameHeightWithSpacing() * rows + ImGui::GetTextLineHeightWithSpacing();
    const ui::Vec room = glm::max(ui::room() - ui::Vec(0, below), 1.0F);
    ImGui::BeginChild("places", {std::max(room.x * 0.3F, 1.0F), room.y}, true);
    const std::optional<fs::path> place = draw_places(recent);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::PushID(folder_.string().c_str());
    ImGui::BeginChild("entries", {0, room.y}, true);
    const std::optional<fs::path> entry = draw_entries();
    ImGui::EndChild();
    ImGui::PopID();
    if (place || entry) choose(place ? *place : *entry);
}

void FileDialog::draw(const std::vector<std::string>& recent) {
    if (request_ && !ImGui::IsPopupOpen("file")) ImGui::OpenPopup("file");
    const ui::Vec screen = ui::vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(ui::im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    // With a height of 0, the window fits its contents.
    ImGui::SetNextWindowSize(ui::im(glm::min(ui::Vec(44, picker_ ? 0 : 32) * ui::em(), screen * 0.95F)));
    if (!ImGui::BeginPopupModal("file", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return;
    ui::dim_at_once();

    if (request_) ui::heading(request_->title);
    if (request_ && !picker_) {
        ui::text(shortened_path(folder_, ui::room().x), ui::tones().dim);
        draw_lists(recent);
    }
    if (request_) {
        const bool saving = !request_->proposed_name.empty();
        if (request_->options) request_->options();
        if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(ui::room().x);
        const bool entered = ui::text_field("##path", typed_);
        ui::tooltip(picker_ ? "The name that the browser downloads it under."
                            : "A name in this folder, or a whole path.");
        ui::text(ui::shortened(error_text_, ui::room().x), ui::tones().warning);
        const bool cancelled = ui::button("Cancel", "Closes this, as Esc does.", 0.5F);
        const bool pressed = ui::button(saving ? "Save" : "Open", "Uses the file named in the field above.", 1,
                                        {!typed_.empty(), "Choose a file, or type its name."});
        if (cancelled) close();
        if (!cancelled && (entered || pressed)) choose(typed_);
    }
    if (!request_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace cleave
