#include "workspaces/common/panels/object_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/widgets.hpp"
#include "workspaces/common/colouring.hpp"

namespace cleave {
namespace {

constexpr std::array<Choice, 4> kObjectOrders{
    {{.label = "File", .help = "Lists the objects in the file's order."},
     {.label = "Name", .help = "Sorts the objects by name."},
     {.label = "Triangles", .help = "Puts the objects with the most triangles first."},
     {.label = "Size", .help = "Puts the largest objects first, and shows their diagonals in model units."}}};

// Returns the list of objects that are left out, once `objects` are shown or left out as well.
std::vector<std::uint32_t> left_out_after(const Model& whole, const Settings& settings,
                                          std::span<const std::uint32_t> objects, bool shown) {
    std::vector<bool> out(whole.mesh.objects.size());
    for (const std::uint32_t object : settings.leave_out) out[object] = true;
    for (const std::uint32_t object : objects) out[object] = !shown;
    std::vector<std::uint32_t> left_out;
    for (std::uint32_t object = 0; object < out.size(); ++object) {
        if (out[object]) left_out.push_back(object);
    }
    return left_out;
}

void leave_out(Settings& settings, std::vector<std::uint32_t> objects) {
    settings.leave_out = std::move(objects);
    // This renumbers the triangles, so settings that hold a triangle id are reset.
    forget_triangles(settings.trees);
}

}  // namespace

void ObjectList::draw(const Shared<Model>& whole, Settings& settings) {
    constexpr std::size_t kMostRows = 9;
    search_and_sort(whole);
    buttons(*whole, settings);
    const float height = ui::em() + 2 * std::round(ui::em() * 0.08F) + ImGui::GetStyle().ItemSpacing.y;
    // The height does not follow the search, so that nothing moves while the user types.
    ImGui::BeginChild("object list", {0, height * static_cast<float>(std::min(whole->mesh.objects.size(), kMostRows))});
    if (listed_.empty()) ui::note("No object has such a name.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), height);
    while (clipper.Step()) {
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) row(*whole, settings, listed_[line]);
    }
    ImGui::EndChild();
}

void ObjectList::search_and_sort(const Shared<Model>& whole) {
    const bool new_model = listed_model_.lock() != whole;
    if (new_model) search_.clear();
    const std::string before = search_;
    ui::row_label("Search");
    ImGui::SetNextItemWidth(ui::room().x);
    ui::text_field("##object search", search_);
    ui::tooltip("Lists only the objects whose names contain all these words.");
    const bool sorted = ui::segments("object order", kObjectOrders, order_);
    if (!new_model && !sorted && search_ == before) return;
    const auto order = static_cast<ObjectOrder>(order_);
    listed_model_ = whole;
    listed_ = find_objects(*whole, search_, order);
    sizes_ = order == ObjectOrder::size ? object_sizes(whole->mesh) : std::vector<double>{};
}

void ObjectList::buttons(const Model& whole, Settings& settings) const {
    const std::string count = count_text(listed_.size());
    std::vector<std::uint32_t> after = left_out_after(whole, settings, listed_, true);
    if (ui::button("Show " + count + "###show listed", "Brings back every object in this list.", 0.5F,
                   {after.size() < settings.leave_out.size(), "None of them is left out."})) {
        leave_out(settings, after);
    }
    after = left_out_after(whole, settings, listed_, false);
    const bool leaves_some = after.size() < whole.object_count();
    if (ui::button("Leave out " + count + "###leave out listed", "Leaves out every object in this list.", 1,
                   {leaves_some && after.size() > settings.leave_out.size(),
                    leaves_some ? "None of them is shown." : "That would leave nothing, so search for some first."})) {
        leave_out(settings, after);
    }
}

void ObjectList::row(const Model& whole, Settings& settings, std::uint32_t object) const {
    bool shown = std::ranges::find(settings.leave_out, object) == settings.leave_out.end();
    const std::size_t kept = whole.object_count() - settings.leave_out.size();
    ImGui::PushID(static_cast<int>(object));
    const ui::OnlyIf only_if({!shown || kept > 1, "The last object cannot be left out."});
    if (ui::checkbox("##shown", shown, "Untick to leave this object out of the picture and the tree."))
        leave_out(settings, left_out_after(whole, settings, std::array{object}, shown));
    ImGui::SameLine();
    if (settings.colour == Colouring::object) {
        const ui::Vec corner = ui::cursor() + ui::em() * ui::Vec(0, 0.2F);
        ImGui::GetWindowDrawList()->AddRectFilled(ui::im(corner), ui::im(corner + ui::em() * 0.7F),
                                                  ui::packed(object_colour(object)));
        ImGui::SetCursorScreenPos(ui::im(ui::cursor() + ui::Vec(ui::em(), 0)));
    }
    const std::string& name = whole.mesh.objects[object];
    const std::string triangles = count_text(whole.object_triangles[object]);
    ui::value_row(
        name.empty() ? "(no name)" : name, sizes_.empty() ? triangles : fmt::format("{:.4g}", sizes_[object]),
        fmt::format("{}\nObject {}, with {}.", name, object, count_text(whole.object_triangles[object], "triangle")));
    ImGui::PopID();
}

}  // namespace cleave
