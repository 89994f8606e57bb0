#pragma once

#include <string>
#include <vector>

#include "viewer/ui/widgets.hpp"

namespace cleave {

// Messages over the picture. An error stays until it is dismissed, and goes to standard error too; news goes by itself.
class Notices {
public:
    void error(const std::string& message);
    void news(const std::string& message);
    // True if there were any.
    bool dismiss();

    // Drops old news. True if there was any.
    bool expire();
    void draw(ui::Rect picture);

private:
    std::vector<std::string> errors_;
    std::string news_;
    double news_until_ = 0;
};

}  // namespace cleave
