#include <gtest/gtest.h>

#include <algorithm>

#include <set>

#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "report/number_text.hpp"
#include "settings/all_settings.hpp"
#include "settings/command_line.hpp"
#include "settings/examples.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

Value random_value(const Setting& setting, Random& random) {
    if (setting.form == Form::text) return value_of_text("Größe \"<&>\" \\n\nLine " + std::to_string(random.unit()));
    const auto number = [&] {
        const double low =
            setting.least_above_zero > 0 ? setting.least_above_zero : std::max(setting.limits.min, -1000.0);
        const double value = low + (std::min(setting.limits.max, 1000.0) - low) * random.unit();
        return setting.form == Form::number || setting.form == Form::point ? value : std::round(value);
    };
    Value value{number()};
    if (setting.form == Form::size || setting.form == Form::range) value.push_back(number());
    if (setting.form == Form::point || setting.form == Form::list) value.insert(value.end(), {number(), number()});
    std::ranges::sort(value);
    return value;
}

Settings random_settings(std::uint64_t seed) {
    Random random(seed);
    Settings settings;
    for (const Setting& setting : all_settings(settings)) setting.set(random_value(setting, random));
    settings.far_distance = *settings.near_distance * 2;
    *settings.selected_ship %= settings.fleet.ships;
    return settings;
}

std::string refusal_of_view(const std::string& text) {
    try {
        parse_view("class.json", text);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

std::string view_with(const std::string& settings) {
    return R"({"format": "cleave-view", "version": 1, "model": "a.obj", "settings": )" + settings + "}";
}

TEST(SettingTable, NamesAreDistinctAndDefaultsAllowed) {
    Settings settings;
    std::set<std::string_view> names;
    for (const Setting& setting : all_settings(settings)) {
        EXPECT_TRUE(names.insert(setting.name).second) << setting.name;
        EXPECT_TRUE(setting.allows(setting.get())) << setting.name;
        EXPECT_TRUE(setting.help.ends_with('.')) << setting.name;
    }
}

TEST(SettingTable, EachSettingHasAFieldOfItsOwn) {
    Settings settings;
    const SettingTable table = all_settings(settings);
    Random random(1);
    std::vector<Value> given;
    for (const Setting& setting : table) {
        Value value = setting.get();
        while (value == setting.get()) value = random_value(setting, random);
        setting.set(value);
        given.push_back(setting.get());
    }
    auto kept = given.begin();
    for (const Setting& setting : table) EXPECT_EQ(setting.get(), *kept++) << setting.name;
}

TEST(SettingTable, EveryValueReadsBackFromItsText) {
    Settings settings = random_settings(1);
    for (const Setting& setting : all_settings(settings)) {
        if (setting.form == Form::toggle) continue;
        EXPECT_EQ(setting.parse(setting.text(setting.get())), setting.get()) << setting.name;
        if (setting.form == Form::text) continue;
        for (const char* bad : {"", "nan", "1e999", "1,,2", "-1e31", "what"}) {
            EXPECT_THROW(setting.parse(bad), Error) << setting.name << " " << bad;
        }
    }
}

TEST(ViewFile, KeepsEverySetting) {
    const ScratchFolder folder;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const View view{"example:ring", seed == 0 ? Settings{} : random_settings(seed)};
        write_view(folder / "view.json", view);
        EXPECT_TRUE(read_view(folder / "view.json") == view) << seed;
    }
}

TEST(ViewFile, FindsItsModelAfterBothHaveMoved) {
    const ScratchFolder folder;
    for (const std::string name : {"größe \"1\".obj", "latin \xE9.obj"}) {
        folder.write("before/views/keep", "");
        write_view(folder / "before/views/v.json", {folder.write("before/models/" + name, "").string()});
        std::filesystem::remove_all(folder / "after");
        std::filesystem::rename(folder / "before", folder / "after");
        const View view = read_view(folder / "after/views/v.json");
        EXPECT_TRUE(std::filesystem::equivalent(view.model, folder / ("after/models/" + name)));
    }
}

TEST(ViewFile, SaysWhichModelItWanted) {
    const View view = parse_view("class.json", view_with("{}"));
    try {
        require_model("class.json", view);
        FAIL();
    } catch (const Error& error) {
        EXPECT_EQ(error.what(), "class.json: its model " + view.model + " is not found");
    }
}

TEST(ViewFile, ReadsWhatEditorsAndPeopleWrite) {
    const ScratchFolder folder;
    folder.write("models/a.obj", "");
    const View view = read_view(folder.write("v.json",
                                             "\xEF\xBB\xBF{\"format\": \"cleave-view\", \"version\": 1.0,\r\n"
                                             "// mine\r\n\"model\": \"models\\\\a.obj\", \"settings\":\r\n"
                                             "{\"max-depth\": 3.0, \"size\": \" 64X32\", \"eye\": null}}"));
    EXPECT_TRUE(std::filesystem::exists(view.model));
    EXPECT_EQ(view.settings.trees.octree.max_depth, 3U);
    EXPECT_EQ(view.settings.size, glm::ivec2(64, 32));
}

TEST(ViewFile, IsRefusedByNameAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "empty"},
        {"{\n\"format\":\n", "line 3"},
        {"[1]", "not a cleave-view"},
        {R"({"format": "cleave-tree", "version": 1})", "not a cleave-view"},
        {R"({"format": "cleave-view"})", "version"},
        {R"({"format": "cleave-view", "version": 2})", "newer"},
        {R"({"format": "cleave-view", "version": 1})", "settings"},
        {std::string(100000, '[') + std::string(100000, ']'), "nests"},
        {view_with(R"({"max-depth": 1e999})"), "too large"},
        {view_with(R"({"max-depth": 17})"), "\"max-depth\" takes a whole number from 0 to 16"},
        {view_with(R"({"max-depth": null})"), "max-depth"},
        {view_with(R"({"shake": 1})"), "true or false"},
        {view_with(R"({"caption": [65]})"), "\"caption\" takes text"},
        {view_with(R"({"caption": ")" + std::string(2001, 'x') + "\"}"), "at most 2000 bytes"},
        {view_with(R"({"tree": 1})"), "octree, bsp"},
        {view_with(R"({"max-dept": 1})"), "no setting \"max-dept\""},
        {view_with(R"({"eye": [1,2,3], "target": [1,2,3]})"), "same point"}};
    for (const auto& [text, cause] : cases) {
        const std::string refusal = refusal_of_view(text);
        EXPECT_TRUE(refusal.starts_with("class.json: ")) << refusal;
        EXPECT_NE(refusal.find(cause), std::string::npos) << refusal;
    }
}

// Each release's file stays here unchanged.
TEST(ViewFile, OfVersionOneOpensWhole) {
    Settings settings = read_view(CLEAVE_SOURCE_DIR "/tests/released/view-1.json").settings;
    const std::string text = run_shell("cat '" CLEAVE_SOURCE_DIR "/tests/released/view-1.json'").out;
    std::size_t found = 0;
    for (const Setting& setting : all_settings(settings)) {
        const std::string key = "\n    \"" + std::string(setting.name) + "\": ";
        if (text.find(key) == std::string::npos) continue;
        ++found;
        const std::size_t start = text.find(key) + key.size();
        std::string stored = text.substr(start, text.find('\n', start) - start);
        if (stored.ends_with(',')) stored.pop_back();
        std::erase_if(stored, [](char letter) { return letter == '"' || letter == '[' || letter == ']'; });
        if (setting.form == Form::toggle) stored = stored == "true" ? "1" : "0";
        EXPECT_EQ(setting.form == Form::choice ? setting.parse(stored) : parse_numbers(stored), setting.get())
            << setting.name;
    }
    EXPECT_EQ(found, 67U);
}

TEST(CopiedCommand, QuotesAnyNameForTheShell) {
    for (const std::string word :
         {"plain.obj", "", "a b", "it's", "$(true) `x` \"y\" \\ * ;", "line\nbreak", "größe"}) {
        EXPECT_EQ(run_shell("printf '[%s]' " + shell_quoted(word)).out, "[" + word + "]");
    }
}

TEST(CopiedCommand, QuotesAnyNameForTheCommandPrompt) {
    const auto quoted = [](std::string_view word) { return shell_quoted(word, Shell::command_prompt); };
    EXPECT_EQ(quoted("C:\\models\\a.obj"), "C:\\models\\a.obj");
    EXPECT_EQ(quoted(""), "\"\"");
    EXPECT_EQ(quoted("-1,0.5,2"), "\"-1,0.5,2\"");
    EXPECT_EQ(quoted("it's 50% & more"), "\"it's 50% & more\"");
    EXPECT_EQ(quoted("my folder\\"), "\"my folder\\\\\"");
    EXPECT_EQ(quoted("Title\ncalc"), "\"Title calc\"");
    EXPECT_EQ(quoted("a%PATH%b"), "\"a\"^%\"PATH\"^%\"b\"");
    EXPECT_EQ(quoted("6\" & up"), "\"6\"\\^\"\" & up\"");
}

TEST(CopiedCommand, NamesOnlyWhatDiffers) {
    View view{"/models/my park.3ds"};
    view.settings.trees.octree.shake = false;
    view.settings.camera.eye = glm::dvec3(-1, 0.1, 3);
    EXPECT_EQ(shell_command(view, "a.png"), "cleave render '/models/my park.3ds' --no-shake --eye -1,0.1,3 -o a.png");
    EXPECT_EQ(shell_command({"/a.obj", {.caption = "$5; it's"}}, "a.png"),
              R"(cleave render /a.obj --caption '$5; it'\''s' -o a.png)");
    EXPECT_EQ(shell_command({"example:building", viewer_settings("example:building")}, "a.png"),
              "cleave render example:building --vantage inside --eye 2,4.7,0.3 --target -4,4.35,-0.85 -o a.png");
}

TEST(Figures, ReadAsPeopleWriteThem) {
    EXPECT_EQ(count_text(1234567), "1,234,567");
    EXPECT_EQ(count_text(1, "node"), "1 node");
    EXPECT_EQ(bytes_text(215040), "210 kB");
    EXPECT_EQ(time_text(0.0451), "45 µs");
    EXPECT_EQ(time_text(999.9), "1.0 s");
    EXPECT_EQ(percent_text(1e-7), "<0.01%");
    EXPECT_EQ(point_text({-1e-9, 1.23456, 500000.126}, 10), "0.00, 1.23, 500000.13");
}

}  // namespace
}  // namespace cleave::testing
