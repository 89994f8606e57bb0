#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/widgets.hpp"

namespace cleave {

// Shows messages over the picture. An error is also printed to standard error, and stays until it is dismissed. Other
// messages disappear after a few seconds.
class Notices {
public:
    void error(const std::string& message);
    void news(const std::string& message);
    // Clears all messages. Returns true if there were any errors.
    bool dismiss();

    // Runs a panel or an action, within a frame and outside any window. If it throws, the exception is shown as an
    // error, the frame continues, and this returns false.
    bool attempt(const std::function<void()>& work);
    const std::vector<std::string>& errors() const { return errors_; }

    // Removes an expired message. Returns true if a redraw is needed, because a message expired or an error arrived.
    bool update();
    void draw(ui::Rect picture);

private:
    std::vector<std::string> errors_;
    bool new_error_ = false;
    std::string news_;
    double news_until_ = 0;
};

}  // namespace cleave
