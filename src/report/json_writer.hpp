// Writes cleave's JSON: reports, views, preferences and trees. The rows of a long list of numbers are formatted by
// their owner, and streamed.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "report/record.hpp"

namespace cleave {

using Json = nlohmann::ordered_json;

// Streams an object to the sink one field at a time, so that a long array never has to be held in memory.
class JsonWriter {
public:
    using Sink = std::function<void(std::string_view)>;

    enum class Layout : std::uint8_t {
        one_line,
        line_per_field,  // easy to edit and to compare
    };

    JsonWriter(Sink sink, Layout layout) : sink_(std::move(sink)), layout_(layout) {}

    void field(std::string_view key, const Json& value);
    void fields(const Json& object);
    void fields(const Record& record);
    // `write_elements` sends the array's elements to the sink itself, with commas between them.
    void array(std::string_view key, const std::function<void()>& write_elements);

    // Quotes and escapes text as a JSON string. The text must be valid UTF-8.
    static std::string quoted(std::string_view text);

    // Closes the object and ends the line.
    void finish();

private:
    void begin_field(std::string_view key);
    void close();

    Sink sink_;
    Layout layout_;
    std::string indent_;  // the indentation of this object's braces
    bool empty_ = true;
};

}  // namespace cleave
