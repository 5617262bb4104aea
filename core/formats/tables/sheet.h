#pragma once

#include <string>
#include <vector>

namespace swarmseg {

/// The trimmed cells of delimited text, without its blank rows. The delimiter is a tab, a semicolon, a comma
/// or a bar.
class Sheet {
public:
    /// Both throw `Refusal` beyond the limits of a table. The first finds the delimiter, and also refuses a
    /// quote that swallows rows.
    explicit Sheet(std::string_view text);
    Sheet(std::string_view text, char delimiter);

    char delimiter() const { return delimiter_; }
    std::size_t rows() const { return rowStarts_.size() - 1; }
    std::size_t columns() const { return columns_; }
    /// Without the empty cells at its end.
    std::size_t width(std::size_t row) const { return rowStarts_[row + 1] - rowStarts_[row]; }
    bool endsInEmptyCell(std::size_t row) const { return endsInEmptyCell_[row]; }

    /// Empty beyond the end of a short row.
    std::string_view cell(std::size_t row, std::size_t column) const;
    /// As a spreadsheet numbers it.
    std::size_t rowNumber(std::size_t row) const { return rowNumbers_[row]; }

private:
    void endRow(int terminator);

    bool holdsRows(std::string_view cell) const;
    void refuseOpenQuotes() const;
    bool isRegular() const;
    static char delimiterOf(std::string_view text);

    char delimiter_;
    std::string text_;
    std::vector<std::size_t> cellEnds_{0};
    std::vector<std::size_t> rowStarts_{0};
    std::vector<std::size_t> rowNumbers_;
    std::vector<bool> endsInEmptyCell_;
    bool endsInQuote_ = false;
    std::size_t rowsSeen_ = 0;
    std::size_t columns_ = 0;
    int lastTerminator_ = 0;
};

} // namespace swarmseg
