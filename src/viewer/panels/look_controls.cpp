#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/panels/shared_controls.hpp"
#include "viewer/ui/slider.hpp"

namespace cleave {
namespace {

// While it is fitted, the slider shows where it is.
void plane_slider(App& app, std::optional<double>& distance, double fitted, double least, double most) {
    const Setting& setting = app.control.setting_at(&distance);
    double value = fitted;
    if (ui::slider(setting.label, value, {least, most, false, true, setting.limits.most}, setting.help,
                   distance ? "" : "fitted")) {
        distance = value;
    }
}

}  // namespace

bool order_control(App& app, Order& order) {
    return app.control(order,
                       {{order_title(Order::depth_buffer), "Keeps the nearest surface at each pixel, as games do."},
                        {order_title(Order::file), "Paints the triangles as the file lists them."},
                        {order_title(Order::centroid), "Paints the triangle whose centre is farthest first."},
                        {order_title(Order::octree), "Exact between cells only; deeper trees and Split improve it."},
                        {order_title(Order::bsp), "Exact from every eye, since it cuts what cannot be ordered."}});
}

void colour_control(App& app) {
    const std::array<ui::Choice, 7> all{{{"Material", "As the model's author made it."},
                                         {"Clay", "One plain colour."},
                                         {"Leaf", "A colour for each node that holds triangles."},
                                         {"Depth", "How deep the node lies that holds each part."},
                                         {"Count", "How many triangles that node holds."},
                                         {"Order", "When each triangle is painted."},
                                         {"Cost of a ray", "The octree's work for the ray through each pixel."}}};
    // Only the Tree workspace traces the heat map; elsewhere it is clay.
    const bool with_cost = app.settings.workspace == Workspace::tree;
    const bool as_clay = !with_cost && app.settings.colour == Colouring::cost;
    auto chosen = static_cast<int>(as_clay ? Colouring::clay : app.settings.colour);
    const Setting& setting = app.control.setting_at(&app.settings.colour);
    ui::row_label(setting.label);
    if (ui::combo("colour", std::span(all).first(with_cost ? 7 : 6), chosen, setting.help))
        setting.set({static_cast<double>(chosen)});
}

void section_controls(App& app) {
    Settings& settings = app.settings;
    ui::row_label("Section");
    app.control.segments(settings.section, {{"Off", "Shows the whole model."},
                                            {"X", "Cuts the picture open across x."},
                                            {"Y", "Cuts the picture open across y."},
                                            {"Z", "Cuts the picture open across z."}});
    if (settings.section == SectionAxis::none) return;
    app.control(settings.section_at);
    app.control(settings.section_flip);
}

void camera_controls(App& app) {
    Settings& settings = app.settings;
    app.control(settings.fov);
    const Camera camera = app.rig.camera(Seat::culling);
    const double size = app.model().bounds.diagonal();
    const double nearest = std::max(camera.near_distance, size * 1e-4);
    plane_slider(app, settings.near_distance, nearest, size * 1e-4, size * 3);
    if (settings.near_distance && settings.far_distance)
        settings.far_distance = std::max(*settings.far_distance, *settings.near_distance * 1.01);
    plane_slider(app, settings.far_distance, camera.far_distance, size * 1e-2, size * 4);
    if (settings.near_distance && settings.far_distance)
        settings.near_distance = std::min(*settings.near_distance, *settings.far_distance / 1.005);
    if ((settings.near_distance || settings.far_distance) &&
        ui::button("Fit near and far", "Lets both planes follow the model again.")) {
        settings.near_distance = settings.far_distance = std::nullopt;
    }
    ui::slider("Fly speed", app.preferences.fly_speed, {0.02, 10, false, true},
               "How fast W A S D Q E move the camera.");
}

void freeze_control(App& app) {
    bool frozen = app.settings.frozen.eye.has_value();
    if (ui::checkbox("Freeze the camera", frozen,
                     "Leaves the camera that culls where it is, so that you can walk around it.")) {
        app.rig.set_frozen(frozen);
    }
}

}  // namespace cleave
