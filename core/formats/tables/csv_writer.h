#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace swarmseg {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// With a byte order mark if there is more than ASCII: without one, Excel garbles it.
std::string asCsvFile(const std::string& rows);

/// Builds CSV that spreadsheets and scripts both read rightly, whatever the locale.
class CsvWriter {
public:
    explicit CsvWriter(char separator = ',') : separator_(separator) {}

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& text(std::string_view value);
    CsvWriter& texts(std::span<const char* const> values);
    /// An empty cell for none.
    CsvWriter& number(std::optional<double> value);
    /// A number that is written out already.
    CsvWriter& formatted(std::string_view number);
    void endRow();

    const std::string& rows() const { return rows_; }

    std::string file() const { return asCsvFile(rows_); }

private:
    void startCell();

    char separator_;
    std::string rows_;
    bool inRow_ = false;
};

} // namespace swarmseg
