#include "bake/sets_file.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "bake/sets_header.hpp"
#include "cleave/support/checksum.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "cleave/visibility/inspect.hpp"
#include "settings/json_file.hpp"
#include "writers/json_file_writer.hpp"

namespace cleave {
namespace {

constexpr JsonFormat kSetsFormat{"cleave-sets", 1};

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

// One wrong digit would otherwise give valid sets with holes in them.
std::string checksum_of(const VisibleSets& sets) {
    Checksum sum;
    sum.add(sets.bounds.min);
    sum.add(sets.bounds.max);
    for (const TriangleId id : sets.triangles) sum.add(id);
    for (const Cluster& cluster : sets.clusters) sum.add(cluster.triangles.count);
    for (const ViewNode& node : sets.nodes) {
        sum.add(double{node.split});
        sum.add(std::uint32_t{node.axis});
        sum.add(std::uint32_t{node.first_child});
        sum.add(node.codes_end);
    }
    for (const std::uint32_t code : sets.codes) sum.add(code);
    return hash_text(sum.value());
}

void write_sets_json(OutputFile& file, const Model& model, const BakedSets& baked) {
    const VisibleSets& sets = baked.sets;
    const glm::dvec3 origin = model.mesh.origin;
    Json head = new_json_file(kSetsFormat);
    head["model"] = {{"name", model.name}, {"fingerprint", hash_text(baked.fingerprint)}};
    head["settings"] = {{"samples", sets.settings.samples.value_or(0)},
                        {"view-cells", sets.settings.view_cells.value_or(0)},
                        {"cluster-triangles", sets.settings.cluster_triangles},
                        {"back-faces", sets.settings.back_faces}};
    head["limited"] = sets.limited;
    head["measured"] = {{"views", baked.score.views},
                        {"kept", baked.score.kept},
                        {"wrong_mean", baked.score.wrong_mean},
                        {"wrong_worst", baked.score.wrong_worst}};
    head["checksum"] = checksum_of(sets);
    head["origin"] = {origin.x, origin.y, origin.z};

    JsonFileWriter json(file);
    json.fields(head);
    json.rows("bounds", 2, ",", [&](TextBuffer& text, std::uint32_t corner) {
        (text << '[').join(corner == 0 ? sets.bounds.min : sets.bounds.max, ",") << ']';
    });
    json.rows("triangles", sets.triangles.size(), ",",
              [&](TextBuffer& text, std::uint32_t i) { text << sets.triangles[i]; });
    json.rows("clusters", sets.clusters.size(), ",\n", [&](TextBuffer& text, std::uint32_t i) {
        const auto& [box, triangles] = sets.clusters[i];
        text << R"({"first":)" << triangles.first << R"(,"count":)" << triangles.count;
        (text << R"(,"min":[)").join(box.min, ",");
        (text << R"(],"max":[)").join(box.max, ",") << "]}";
    });
    json.rows("nodes", sets.nodes.size(), ",\n", [&](TextBuffer& text, NodeId id) {
        const ViewNode& node = sets.nodes[id];
        text << '[' << std::uint32_t{node.axis} << ',' << node.split << ',' << std::uint32_t{node.first_child} << ','
             << node.codes_end << ']';
    });
    json.rows("codes", sets.codes.size(), ",",
              [&](TextBuffer& text, std::uint32_t i) { text << std::uint32_t{sets.codes[i]}; });
    json.finish();
}

// Reads one part of the file. Each call throws Error, naming the key, unless the value is of the kind asked for.
class SetsValue {
public:
    SetsValue(const Json& json, std::string_view key) : json_(json), key_(key) {}

    SetsValue operator[](const char* key) const {
        if (!json_.contains(key)) throw Error(fmt::format("it has no \"{}\"", key));
        return {json_[key], key};
    }
    SetsValue at(std::size_t index) const {
        require(index < size());
        return {json_[index], key_};
    }
    std::size_t size() const {
        require(json_.is_array());
        return json_.size();
    }

    std::uint32_t whole(std::uint32_t most = ~0U) const {
        require(json_.is_number_unsigned() && json_.get<std::uint64_t>() <= most);
        return json_.get<std::uint32_t>();
    }
    double number(double least, double most) const {
        require(json_.is_number() && json_.get<double>() >= least && json_.get<double>() <= most);
        return json_.get<double>();
    }
    float coordinate() const { return static_cast<float>(number(-kLargestFloat, kLargestFloat)); }
    glm::vec3 point() const { return {at(0).coordinate(), at(1).coordinate(), at(2).coordinate()}; }
    bool flag() const {
        require(json_.is_boolean());
        return json_.get<bool>();
    }
    std::string text() const {
        require(json_.is_string());
        return json_.get<std::string>();
    }

    template <class T>
    std::vector<T> list(const auto& read) const {
        std::vector<T> values(size());
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = read(at(i));
        return values;
    }

private:
    static constexpr double kLargestFloat = std::numeric_limits<float>::max();

    void require(bool holds) const {
        if (!holds) throw Error(fmt::format("\"{}\" has a wrong value", key_));
    }

    const Json& json_;
    std::string_view key_;
};

BakedSets sets_from_json(const SetsValue& json) {
    BakedSets baked;
    VisibleSets& sets = baked.sets;
    const SetsValue settings = json["settings"];
    sets.settings = {settings["samples"].whole(), settings["view-cells"].whole(), settings["cluster-triangles"].whole(),
                     settings["back-faces"].flag()};
    sets.limited = json["limited"].flag();
    const SetsValue measured = json["measured"];
    baked.score = {measured["views"].whole(), measured["kept"].number(0, ~0U), measured["wrong_mean"].number(0, 1),
                   measured["wrong_worst"].number(0, 1)};
    sets.bounds = {json["bounds"].at(0).point(), json["bounds"].at(1).point()};
    sets.triangles = json["triangles"].list<TriangleId>([](const SetsValue& id) { return id.whole(); });
    sets.clusters = json["clusters"].list<Cluster>([](const SetsValue& cluster) {
        return Cluster{{}, {cluster["first"].whole(), cluster["count"].whole()}};
    });
    sets.nodes = json["nodes"].list<ViewNode>([](const SetsValue& node) {
        ViewNode made =
            view_node(node.at(0).whole(ViewNode::kVoid), node.at(1).coordinate(), node.at(2).whole(kLastViewNode));
        made.codes_end = node.at(3).whole();
        return made;
    });
    sets.codes = json["codes"].list<std::uint8_t>(
        [](const SetsValue& code) { return static_cast<std::uint8_t>(code.whole(0xFF)); });
    check_sets(sets);
    if (json["checksum"].text() != checksum_of(sets)) throw Error("its checksum does not match");
    return baked;
}

BakedSets sets_for_model(std::string_view text, const Model& model) {
    constexpr std::size_t kLongestName = 80;
    const Json parsed = parse_json_file(kSetsFormat, text);
    const SetsValue json(parsed, "");
    BakedSets baked;
    std::string name;
    std::string fingerprint;
    try {
        baked = sets_from_json(json);
        name = shortened(json["model"]["name"].text(), kLongestName);
        fingerprint = json["model"]["fingerprint"].text();
    } catch (const Error& error) {
        throw Error(fmt::format("it is damaged: {}", error.what()));
    }
    baked.fingerprint = fingerprint_of(model.mesh);
    if (fingerprint != hash_text(baked.fingerprint) || baked.sets.triangles.size() != model.mesh.triangles.size()) {
        throw Error(
            name == model.name
                ? fmt::format("it was baked for another version of {}, or with other objects left out; bake again",
                              name)
                : fmt::format("it was baked for {}, not for {}", name, model.name));
    }
    bound_clusters(model.mesh, baked.sets);
    return baked;
}

}  // namespace

bool looks_like_sets(std::string_view text) { return claims_format(kSetsFormat, text); }

BakedSets parse_sets(const std::filesystem::path& path, std::string_view text, const Model& model) {
    try {
        BakedSets baked = sets_for_model(text, model);
        baked.file = path;
        return baked;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", printable(path.string()), error.what()));
    }
}

BakedSets read_sets(const std::filesystem::path& path, const Model& model, Progress* progress) {
    if (extension_of(path) == ".h")
        throw Error(printable(path.string()) + ": C arrays cannot be read back; bake to a .json file");
    return parse_sets(path, read_text_file(path, progress), model);
}

void write_sets(const std::filesystem::path& path, const Model& model, const BakedSets& baked) {
    if (extension_of(path) == ".h") {
        return write_header_with_textures(
            path, model.mesh, [&](const HeaderWriter& header) { write_sets_header(header, model.mesh, baked); });
    }
    OutputFile file(path);
    write_sets_json(file, model, baked);
    file.commit();
}

}  // namespace cleave
