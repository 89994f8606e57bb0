// What the viewer asks of the web page that it runs in. scripts/page.js does the work. File names are relative to the
// working folder, which lies in the page's memory.
#pragma once

#include <string>
#include <vector>

namespace cleave::page {

// Gives the viewer a tick before the browser next draws.
void wake();

// The page's address, without its fragment.
std::string address();
// Replaces the fragment, and adds nothing to the browser's history.
void set_fragment(const std::string& fragment);

// Shows the browser's file picker. The files that the user chooses later arrive in PageViewer::open_files().
void choose_files(bool several);

// Downloads a copy of the page that holds all these files, and starts by opening `open`.
void save_copy(const std::string& name, const std::vector<std::string>& open, const std::vector<std::string>& others);

}  // namespace cleave::page
