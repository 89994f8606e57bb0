#include "cleave/import/encoding.hpp"
#include "fuzz.hpp"
#include "scene/setting_table.hpp"
#include "scene/view_file.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) {
    View view = parse_view("view.json", DecodedText(bytes).view());
    for (const Setting& setting : setting_table(view.settings))
        require(setting.allows(setting.get()), "a setting is in range");
}
