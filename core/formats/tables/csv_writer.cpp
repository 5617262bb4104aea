#include "core/formats/tables/csv_writer.h"

#include "core/engine/base/numbers.h"
#include "core/formats/files/file_names.h"

#include <csv.h>
#include <utility>

namespace swarmseg {

CsvWriter& CsvWriter::text(std::string_view value)
{
    startCell();
    const bool formula = value.find_first_of("=+-@\t\r") == 0;
    const std::string safe = (formula ? "'" : "") + escapedText(value);
    if (safe.find_first_of(",;\"\t\r\n") == std::string::npos) {
        rows_ += safe;
        return *this;
    }
    std::string quoted(csv_write(nullptr, 0, safe.data(), safe.size()), '\0');
    csv_write(quoted.data(), quoted.size(), safe.data(), safe.size());
    rows_ += quoted;
    return *this;
}

CsvWriter& CsvWriter::texts(std::span<const char* const> values)
{
    for (const char* value : values) {
        text(value);
    }
    return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> value)
{
    return formatted(value ? toText(*value) : "");
}

CsvWriter& CsvWriter::formatted(std::string_view number)
{
    startCell();
    rows_ += number;
    return *this;
}

void CsvWriter::endRow()
{
    rows_ += '\n';
    inRow_ = false;
}

std::string asCsvFile(const std::string& rows)
{
    const bool ascii = std::ranges::all_of(rows, [](unsigned char byte) { return byte < 0x80; });
    return std::string(ascii ? "" : byteOrderMark) + rows;
}

void CsvWriter::startCell()
{
    if (std::exchange(inRow_, true)) {
        rows_ += separator_;
    }
}

} // namespace swarmseg
