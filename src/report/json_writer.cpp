#include "report/json_writer.hpp"

#include <cassert>
#include <nlohmann/json.hpp>

namespace cleave {
namespace {

struct FigureToJson {
    Json operator()(const auto& plain) const { return plain; }
    Json operator()(const glm::dvec3& point) const { return {point.x, point.y, point.z}; }

    Json operator()(const Record& record) const {
        Json object = Json::object();
        for (const Field& field : record) object[std::string(field.key)] = std::visit(*this, field.figure.value);
        return object;
    }

    Json operator()(const std::vector<Record>& records) const {
        Json array = Json::array();
        for (const Record& record : records) array.push_back((*this)(record));
        return array;
    }
};

}  // namespace

std::string JsonWriter::quoted(std::string_view text) { return Json(text).dump(); }

void JsonWriter::begin_field(std::string_view key) {
    const bool lines = layout_ == Layout::line_per_field;
    sink_((empty_ ? "{" : ",") + (lines ? "\n  " + indent_ : "") + quoted(key) + (lines ? ": " : ":"));
    empty_ = false;
}

void JsonWriter::field(std::string_view key, const Json& value) {
    begin_field(key);
    if (!value.is_object() || layout_ == Layout::one_line) return sink_(value.dump());
    JsonWriter nested(sink_, layout_);
    nested.indent_ = indent_ + "  ";
    nested.fields(value);
    nested.close();
}

void JsonWriter::fields(const Json& object) {
    assert(object.is_object());
    for (const auto& [key, value] : object.items()) field(key, value);
}

void JsonWriter::fields(const Record& record) { fields(FigureToJson()(record)); }

void JsonWriter::array(std::string_view key, const std::function<void()>& write_elements) {
    const bool lines = layout_ == Layout::line_per_field;
    begin_field(key);
    sink_(lines ? "[\n" : "[");
    write_elements();
    sink_(lines ? "\n]" : "]");
}

void JsonWriter::close() { sink_(empty_ ? "{}" : layout_ == Layout::line_per_field ? "\n" + indent_ + "}" : "}"); }

void JsonWriter::finish() {
    close();
    sink_("\n");
}

}  // namespace cleave
