#include "workspaces/common/panels/look_controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "camera/camera_moves.hpp"
#include "frame/words.hpp"
#include "report/number_text.hpp"
#include "settings/all_settings.hpp"
#include "ui/slider.hpp"

namespace cleave {
namespace {

// While the distance is automatic, the slider shows where it has been fitted.
bool plane_slider(const Setting& setting, double fitted, double least, double most) {
    double value = fitted;
    const bool changed = ui::slider(setting.label, value, {least, most, false, true, setting.limits.max}, setting.help,
                                    setting.get().empty() ? "fitted" : "");
    if (changed) setting.set({value});
    return changed;
}

// Accepts commas or spaces between the numbers, and brackets around them.
std::optional<glm::dvec3> parse_point(std::string_view text, const Setting& setting) {
    constexpr std::string_view kBetween = " ,;()[]";
    std::string numbers;
    for (std::size_t at = text.find_first_not_of(kBetween); at < text.size();
         at = text.find_first_not_of(kBetween, at)) {
        const std::size_t end = std::min(text.find_first_of(kBetween, at), text.size());
        numbers.append(numbers.empty() ? "" : ",").append(text.substr(at, end - at));
        at = end;
    }
    const Value value = parse_numbers(numbers);
    return value.size() == 3 && setting.allows(value) ? std::optional(Binding<glm::dvec3>::from(value)) : std::nullopt;
}

// Shows a point of the mesh's space in the file's coordinates. Returns another if the user has typed one.
std::optional<glm::dvec3> point_field(ViewEditor& editor, PanelHost& host, std::string_view name, glm::dvec3 point) {
    // A field's last text is needed when it loses the keyboard, by which time another may have gained it.
    static std::map<std::string, std::string> typed_in;
    std::string& typed = typed_in[std::string(name)];
    const Model& model = editor.model();
    const std::string label = capitalised(name);
    const std::string shown = point_text(model.to_file(point), model.bulk.diagonal() / 10);
    std::string words = shown;
    ImGui::AlignTextToFramePadding();
    ui::text(label);
    ImGui::SameLine(ImGui::GetCursorPosX() + ui::em() * 3.4F);
    ImGui::SetNextItemWidth(ui::room().x);
    const bool entered = ui::text_field(("##" + label).c_str(), words);
    if (ImGui::IsItemActivated() || ImGui::IsItemEdited() || entered) typed = words;
    ui::tooltip(fmt::format("The camera's {}, as x, y, z in the file's coordinates. Type another to move it.", name));
    if (!(entered || ImGui::IsItemDeactivatedAfterEdit()) || typed == shown) return std::nullopt;
    const std::optional<glm::dvec3> parsed = parse_point(typed, editor.setting(name));
    if (!parsed) host.announce(fmt::format("{} takes three numbers, such as {}", label, shown));
    return parsed ? std::optional(model.from_file(*parsed)) : std::nullopt;
}

void pose_fields(ViewEditor& editor, PanelHost& host) {
    const Camera before = editor.rig().camera();
    Camera camera = before;
    if (const auto eye = point_field(editor, host, "eye", camera.eye)) {
        // A player who is put elsewhere keeps facing the same way.
        if (editor.rig().stands()) camera.target += *eye - camera.eye;
        camera.eye = *eye;
    }
    camera.target = point_field(editor, host, "target", before.target).value_or(camera.target);
    if (camera.eye == camera.target) return host.announce("The eye and the target cannot be the same point");
    if (camera != before) editor.rig().put(camera);
}

void cut_slider(ViewEditor& editor) {
    Settings& settings = editor.settings();
    const Model& model = editor.model();
    const Setting& setting = editor.setting("cut-height");
    const int up = axis_of(up_axis(model, settings));
    const bool fleet = !info_of(settings.workspace).shows_model;
    const ui::OnlyIf only_if({!fleet && settings.section == SectionAxis::none,
                              fleet ? "The fleet is cut through its middle." : "The section takes its place."});
    // The slider counts from the model's base, since three digits of a map's coordinates would be too few.
    const double base = model.bulk.min[up];
    double height = cut_height(model, settings) - base;
    if (ui::slider(
            setting.label, height, {0, model.bulk.size()[up]},
            "Where the top is cut off, in model units above the model's base. Its flag takes the file's coordinate.")) {
        setting.set({model.mesh.origin[up] + base + height});
    }
}

void walk_checkbox(CameraRig& rig) {
    const ui::OnlyIf only_if(rig.can_walk());
    bool walking = rig.walking();
    // The row is as high as the slider that takes its place in a cutaway.
    const float top = ImGui::GetCursorPosY();
    ImGui::SetCursorPosY(top + std::round((ImGui::GetFrameHeight() - ui::em()) / 3));
    if (ui::checkbox(
            "Walk, with W A S D", walking,
            "Keeps the camera at eye height, up stairs and along walls. Untick it, or press Q or E, to fly.")) {
        rig.set_flies(!walking);
    }
    ImGui::SetCursorPosY(top);
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
}

void eye_height_slider(ViewEditor& editor) {
    const Setting& setting = editor.setting("eye-height");
    const double judged = level_of(editor.model(), editor.settings()).eye_height;
    const ui::OnlyIf only_if({editor.settings().vantage == Vantage::inside, "Choose Inside first."});
    double height = eye_height(editor.model(), editor.settings());
    const double before = height;
    if (!ui::slider(setting.label, height, {judged / 8, judged * 8, false, true, setting.limits.max}, setting.help))
        return;
    // The default view follows the setting by itself.
    if (editor.rig().stands() && editor.rig().given_pose().eye)
        editor.rig().put(translated(editor.rig().camera(), {0, height - before, 0}));
    setting.set({height});
}

}  // namespace

void vantage_controls(ViewEditor& editor) {
    const Setting& setting = editor.setting("vantage");
    auto chosen = static_cast<int>(editor.settings().vantage);
    if (ui::segments("vantage", setting.choices, chosen)) editor.rig().choose_vantage(static_cast<Vantage>(chosen));
    if (editor.settings().vantage == Vantage::cutaway) cut_slider(editor);
    if (editor.settings().vantage == Vantage::inside) walk_checkbox(editor.rig());
}

void back_faces_control(ViewEditor& editor) {
    const bool dropped = vantage_drops_back_faces(editor.model(), editor.settings());
    const ui::OnlyIf only_if({!dropped, "A cutaway of this level drops them, to show its rooms."});
    Setting setting = editor.setting("back-faces");
    if (dropped) setting.get = [] { return Value{0}; };
    ui::control(setting);
}

void plain_colour_control(ViewEditor& editor) {
    Setting plain = editor.setting("colour");
    // A heat map that was chosen elsewhere is drawn as clay here.
    if (editor.settings().colour == Colouring::cost)
        plain.get = [] { return Value{static_cast<double>(Colouring::clay)}; };
    ui::list_control(plain, std::span(plain.choices).first(static_cast<std::size_t>(Colouring::cost)));
}

void section_controls(ViewEditor& editor) {
    const Settings& settings = editor.settings();
    ui::button_row(editor.setting("section"));
    if (settings.section == SectionAxis::none) return;
    editor.control("section-at");
    editor.control("section-flip");
}

bool camera_fold(ViewEditor& editor, PanelHost& host, const std::string& label) {
    if (!ui::fold(label, "Shows the camera's position, and sets its field of view, its planes and its speed."))
        return false;
    Settings& settings = editor.settings();
    pose_fields(editor, host);
    editor.control("fov");
    const Camera camera = editor.rig().camera(CameraRole::culling);
    const double size = editor.model().bounds.diagonal();
    const double nearest = std::max(camera.near_distance, size * 1e-4);
    // The plane that the user moves pushes the other one ahead of it.
    constexpr double kLeastFarOverNear = 1.01;
    if (plane_slider(editor.setting("near"), nearest, size * 1e-4, size * 3) && settings.far_distance)
        settings.far_distance = std::max(*settings.far_distance, *settings.near_distance * kLeastFarOverNear);
    if (plane_slider(editor.setting("far"), camera.far_distance, size * 1e-2, size * 4) && settings.near_distance)
        settings.near_distance = std::min(*settings.near_distance, *settings.far_distance / kLeastFarOverNear);
    if (ui::button("Fit near and far", "Lets both planes follow the model again.", 1,
                   {settings.near_distance || settings.far_distance, "Both planes are fitted already."})) {
        settings.near_distance = settings.far_distance = std::nullopt;
    }
    eye_height_slider(editor);
    ui::slider("Fly speed", host.fly_speed(), {0.02, 10, false, true}, "How fast W A S D Q E fly or walk the camera.");
    return true;
}

void freeze_control(ViewEditor& editor) {
    bool frozen = editor.settings().frozen.eye.has_value();
    if (ui::checkbox(kFreezeLabel, frozen, kFreezeHelp)) {
        editor.rig().set_frozen(frozen);
    }
}

}  // namespace cleave
