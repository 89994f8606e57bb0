#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "viewer/app.hpp"
#include "viewer/viewer.hpp"
#include "web/saved_page.hpp"

namespace cleave {

// The viewer in a web page, with what takes the place of its command line and its disk: links, and the files that the
// user hands to the page. Those have been copied into the working folder by the time their names arrive here.
class PageViewer {
public:
    // `saved` names the files that a saved page opens.
    PageViewer(const std::string& fragment, const std::vector<std::string>& saved);

    // Returns the seconds for which the next tick can wait, unless there is an event.
    double tick();

    void follow_link(const std::string& fragment);
    // `chosen` is true if they come from the file picker, and false if they were dropped.
    void open_files(const std::vector<std::string>& names, bool chosen);
    // Returns false, and shows why, if a file is too large to be copied.
    bool accepts_file(const std::string& name, double bytes);
    void show_error(const std::string& message);

private:
    // Runs `work` in a tick after all earlier work, once the model that is being opened is there.
    void queue(std::function<void()> work);
    void open_together(const std::vector<std::string>& names);
    void open_models(const std::vector<std::string>& models);
    void open_link(View view);
    std::string link();
    void update_address();

    HostedViewer viewer_;
    App& app_ = viewer_.app();
    PageSaver saver_{app_};
    std::deque<std::function<void()>> queued_;
    std::optional<FileRequest> request_;  // that the file picker was last shown for
    std::optional<View> awaited_;         // a link whose model the user has yet to drop
    std::optional<std::string> link_;     // when the address was last right; nothing while a link is being followed
    double address_checked_at_ = 0;
};

}  // namespace cleave
