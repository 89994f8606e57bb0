#include "cleave/text/encoding.hpp"
#include "fuzz.hpp"
#include "settings/all_settings.hpp"
#include "settings/view_file.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) {
    View view = parse_view("view.json", DecodedText(bytes).view());
    for (const Setting& setting : all_settings(view.settings))
        require(setting.allows(setting.get()), "a setting is in range");
}
