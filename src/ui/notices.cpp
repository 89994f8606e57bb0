#include "ui/notices.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>

#include "jobs/error_text.hpp"
#include "jobs/jobs.hpp"
#include "ui/imgui_versions.hpp"

namespace cleave {

void Notices::error(const std::string& message) {
    constexpr std::size_t kMostErrors = 3;
    if (std::ranges::find(errors_, message) != errors_.end()) return;
    std::fprintf(stderr, "cleave: %s\n", message.c_str());
    if (errors_.size() == kMostErrors) errors_.erase(errors_.begin());
    errors_.push_back(message);
    new_error_ = true;
}

bool Notices::attempt(const std::function<void()>& work) {
    try {
        ui::with_stack_recovery(work);
        return true;
    } catch (const std::exception& failure) {
        error(describe(failure));
        return false;
    }
}

void Notices::news(const std::string& message) {
    constexpr double kNewsSeconds = 4;
    constexpr double kLettersReadInSecond = 15;
    news_ = message;
    news_until_ = glfwGetTime() + std::max(kNewsSeconds, static_cast<double>(message.size()) / kLettersReadInSecond);
}

bool Notices::dismiss() {
    const bool any = !errors_.empty();
    errors_.clear();
    news_.clear();
    return any;
}

bool Notices::update() {
    const bool expired = !news_.empty() && glfwGetTime() >= news_until_;
    if (expired) news_.clear();
    return std::exchange(new_error_, false) || expired;
}

void Notices::draw(ui::Rect picture) {
    if (errors_.empty() && news_.empty()) return;
    float width = ui::text_width(news_);
    for (const std::string& message : errors_) width = std::max({width, ui::text_width(message), ui::em() * 10});
    width = std::min({width + ui::em() * 2, ui::em() * 40, picture.size.x});

    ImGui::SetNextWindowPos(ui::im(picture.corner + ui::Vec(picture.size.x / 2, ui::em() * 4)), ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, errors_.empty() ? ui::tones().accent : ui::tones().error);
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing | (errors_.empty() ? ImGuiWindowFlags_NoInputs : 0));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    for (const std::string& message : errors_) ui::note(message, 1, ui::tones().error);
    if (!news_.empty()) ui::note(news_, 1, ui::tones().text);
    if (!errors_.empty() && ui::button("Dismiss", "Closes these messages, as Esc does.")) dismiss();
    ImGui::End();
}

}  // namespace cleave
