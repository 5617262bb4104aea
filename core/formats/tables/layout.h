#pragma once

#include "core/formats/tables/number_style.h"

#include <optional>
#include <string_view>

namespace swarmseg {

/// Whether all of `text` matches the regular expression, in any case.
bool fits(std::string_view text, const char* pattern);

/// Whether it is empty, or says that a value is missing as R, pandas, a spreadsheet or a person would.
bool isMissing(std::string_view cell);

struct Column {
    std::size_t index;
    std::string name = {};
    bool numeric = false;
};

/// Where the header and the data of a sheet are, and which columns hold numbers. Rows count from the first of
/// the data.
class Layout {
public:
    /// Throws `Refusal` if there are no rows of data, or too many. The sheet must outlive this.
    explicit Layout(const Sheet& sheet);

    const std::vector<Column>& columns() const { return columns_; }
    bool hasHeader() const { return header_.has_value(); }
    std::size_t rows() const { return sheet_.rows() - first_; }

    std::string_view cell(std::size_t row, const Column& column) const
    {
        return sheet_.cell(first_ + row, column.index);
    }
    std::optional<double> number(std::size_t row, const Column& column) const
    {
        return read(first_ + row, column);
    }
    /// Whether no two rows have the same cell there.
    bool isDistinct(const Column& column) const;

    /// As a spreadsheet numbers it.
    std::size_t rowNumber(std::size_t row) const { return sheet_.rowNumber(first_ + row); }
    /// Throws a `Refusal` that names the cell.
    [[noreturn]] void refuse(std::size_t row, const Column& column, const std::string& fault) const;

private:
    // Here rows count from the top of the sheet.
    std::optional<double> read(std::size_t row, const Column& column) const
    {
        return numbers_.read(sheet_.cell(row, column.index));
    }
    void findColumns();
    void findHeader();
    bool isHeader(std::size_t row) const;
    bool hasUnnamedRowNames(std::size_t header) const;

    const Sheet& sheet_;
    NumberStyle numbers_;
    std::vector<Column> columns_;
    std::optional<std::size_t> header_;
    std::size_t first_ = 0;
};

} // namespace swarmseg
