// The page's entry points, which scripts/types.d.ts lists, and its side of page.hpp.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdlib>

#include "cleave/import/load.hpp"
#include "cleave/import/reader_program.hpp"
#include "cleave/platform/browser.hpp"
#include "cleave/platform/child_process.hpp"
#include "jobs/error_text.hpp"
#include "web/page.hpp"
#include "web/page_viewer.hpp"

namespace cleave {
namespace {

using emscripten::val;

// It lives as long as the page.
PageViewer* page_viewer = nullptr;

val page_services() { return val::module_property("page"); }

std::vector<std::string> strings_of(const val& array) { return emscripten::vecFromJSArray<std::string>(array); }

// JavaScript cannot read a C++ exception, so it is given one of its own.
auto with_readable_errors(const auto& work) try { return work(); } catch (const std::exception& error) {
    val::global("Error").new_(describe(error)).throw_();
}

void start_page(const std::string& fragment, const val& saved_files) {
    // scripts/files.js keeps the preferences that are written there in the browser's storage.
    setenv("XDG_CONFIG_HOME", "/configuration", 1);
    set_reader_program(own_program());
    page_viewer = with_readable_errors([&] { return new PageViewer(fragment, strings_of(saved_files)); });
}

void serve_in_worker() {
    const auto serve = [] {
        serve_as_reader();
        val::module_property("exit")();
    };
    start_fiber(serve, {});
}

}  // namespace

void page::wake() { page_services().call<void>("wake"); }
std::string page::address() { return page_services().call<std::string>("address"); }
void page::set_fragment(const std::string& fragment) { page_services().call<void>("setFragment", fragment); }
void page::choose_files(bool several) { page_services().call<void>("chooseFiles", several); }

void page::save_copy(const std::string& name, const std::vector<std::string>& open,
                     const std::vector<std::string>& others) {
    page_services().call<void>("savePage", name, val::array(open), val::array(others));
}

EMSCRIPTEN_BINDINGS(page) {
    using emscripten::function;
    using Text = const std::string&;
    function("start", start_page);
    function("serveAsReader", serve_in_worker);
    function(
        "tick", +[] { return with_readable_errors([] { return page_viewer->tick(); }); });
    function(
        "followLink", +[](Text fragment) { page_viewer->follow_link(fragment); });
    function(
        "openFiles", +[](const val& names, bool chosen) { page_viewer->open_files(strings_of(names), chosen); });
    function(
        "acceptsFile", +[](Text name, double bytes) { return page_viewer->accepts_file(name, bytes); });
    function(
        "showError", +[](Text message) { page_viewer->show_error(message); });
}

}  // namespace cleave
