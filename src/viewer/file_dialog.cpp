#include "viewer/file_dialog.hpp"

#include <algorithm>
#include <cstdlib>

#include "cleave/import/text.hpp"
#include "scene/figures.hpp"
#include "viewer/ui/widgets.hpp"

namespace cleave {

namespace fs = std::filesystem;

void FileDialog::ask(FileQuestion question) {
    question_ = std::move(question);
    typed_ = question_->name_to_save;
    std::error_code ignored;
    enter(fs::is_directory(folder_, ignored) ? folder_ : fs::current_path(ignored));
}

bool FileDialog::listed(const fs::path& file) const {
    const std::vector<std::string>& wanted = question_->extensions;
    return wanted.empty() || std::ranges::find(wanted, extension_of(file)) != wanted.end();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    if (error) folder_ = folder;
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
        entries_.push_back({next->path(), is_folder ? name + "/" : name, is_folder, unknown ? "" : bytes_text(bytes)});
    }
    complaint_ = error ? printable(folder_.string()) + ": " + error.message() : "";
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
    });
    if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {folder_.parent_path(), "../", true, "up"});
}

void FileDialog::choose(fs::path path) {
    const bool saving = !question_->name_to_save.empty();
    const char* home = std::getenv("HOME");
    if (home != nullptr && !path.empty() && *path.begin() == "~") path = home + path.string().substr(1);
    path = folder_ / path;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        typed_ = question_->name_to_save;
        return enter(path);
    }
    wants_focus_ = true;
    if (saving && !path.has_extension()) path += question_->extensions.at(0);
    const std::string name = printable(path.filename().string());
    const bool exists = fs::exists(path, ignored);
    if (!saving && !exists) {
        complaint_ = name + ": no such file";
    } else if (saving && exists && to_replace_ != path) {
        complaint_ = name + " exists. Save again to replace it.";
        to_replace_ = path;
    } else {
        folder_ = path.parent_path();
        std::exchange(question_, std::nullopt)->answer(path);
    }
}

void FileDialog::draw_entries(const std::vector<std::string>& recent) {
    const bool saving = !question_->name_to_save.empty();
    const ui::Vec room =
        ui::room() - ui::Vec(0, ImGui::GetFrameHeightWithSpacing() * 2 + ImGui::GetTextLineHeightWithSpacing());
    const bool with_recent = !saving && !question_->extensions.empty() &&
                             std::ranges::any_of(recent, [&](const std::string& file) { return listed(file); });
    std::optional<fs::path> chosen;

    if (with_recent) {
        ImGui::BeginChild("recent", ui::im(glm::max(room * ui::Vec(0.34F, 1), 1.0F)), true);
        ui::text("Recent", ui::tones().dim);
        for (int i = 0; i < std::ssize(recent); ++i) {
            if (!listed(recent[i])) continue;
            if (ui::list_row(i, printable(fs::path(recent[i]).filename().string()), "", false)) chosen = recent[i];
            ui::tip(printable(recent[i]));
        }
        ImGui::EndChild();
        ImGui::SameLine();
    }
    ImGui::PushID(folder_.string().c_str());
    ImGui::BeginChild("entries", {0, std::max(room.y, 1.0F)}, true);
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
    ImGui::EndChild();
    ImGui::PopID();
    if (chosen) choose(*chosen);
}

void FileDialog::draw(const std::vector<std::string>& recent) {
    if (question_ && !ImGui::IsPopupOpen("file")) ImGui::OpenPopup("file");
    const ui::Vec screen = ui::vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(ui::im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(ui::im(glm::min(ui::Vec(44, 32) * ui::em(), screen * 0.95F)));
    if (!ImGui::BeginPopupModal("file", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return;

    if (question_) {
        ui::heading(question_->title);
        ui::text(ui::shortened(printable(folder_.string()), ui::room().x), ui::tones().dim);
        draw_entries(recent);
    }
    if (question_) {
        const bool saving = !question_->name_to_save.empty();
        if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(ui::room().x);
        const bool entered = ui::text_field("##path", typed_);
        ui::tip("A name in this folder, or a whole path.");
        ui::text(ui::shortened(complaint_, ui::room().x), ui::tones().warning);
        const bool cancelled = ui::button("Cancel", "Closes this, as Esc does.", 0.5F);
        const bool pressed =
            ui::button(saving ? "Save" : "Open", "Takes the file that the field names.", 1, !typed_.empty());
        if (cancelled) close();
        if (!cancelled && (entered || pressed)) choose(typed_);
    }
    if (!question_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace cleave
