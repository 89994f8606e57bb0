#include "bake/sets_file.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/visibility/inspect.hpp"
#include "fuzz.hpp"

// The file's structure is checked before its checksum and its model, so any bytes reach those checks.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    static const Model model =
        make_model("hut.obj", "hut.obj", load_model(CLEAVE_SOURCE_DIR "/tests/released/hut.obj"));
    const VisibleSets sets = parse_sets("sets.json", DecodedText(bytes).view(), model).sets;
    for_each_cell(sets, [&](const ViewCell& cell, std::span<const std::uint32_t> listed) {
        std::vector<std::uint32_t> clusters;
        visible_clusters(sets, cell.box.center(), clusters);
        require(listed.size() <= sets.clusters.size() && clusters.size() <= sets.clusters.size(), "a set is a subset");
    });
}
