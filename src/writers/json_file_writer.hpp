#pragma once

#include "report/json_writer.hpp"
#include "writers/text_output.hpp"

namespace cleave {

// Writes a JSON object into a file, a field to a line. Its long arrays are streamed.
class JsonFileWriter : public JsonWriter {
public:
    explicit JsonFileWriter(OutputFile& file)
        : JsonWriter([&file](std::string_view text) { file.write(text); }, Layout::line_per_field), file_(file) {}

    // Writes an array whose elements are rows 0 to count - 1.
    void rows(std::string_view key, std::size_t count, std::string_view separator, const RowWriter& row) {
        array(key, [&] { write_rows(file_, count, separator, row); });
    }

private:
    OutputFile& file_;
};

}  // namespace cleave
