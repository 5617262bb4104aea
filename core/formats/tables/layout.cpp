#include "core/formats/tables/layout.h"

#include "core/engine/base/errors.h"
#include "core/engine/table/table.h"

#include <QRegularExpression>

namespace swarmseg {

bool fits(std::string_view text, const char* pattern)
{
    const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern),
                                   QRegularExpression::CaseInsensitiveOption);
    return whole.match(QString::fromUtf8(text)).hasMatch();
}

Layout::Layout(const Sheet& sheet) : sheet_(sheet), numbers_(sheet)
{
    findColumns();
    findHeader();
}

void Layout::refuse(std::size_t row, const Column& column, const std::string& fault) const
{
    throw Refusal("row " + std::to_string(rowNumber(row)) + ", column " + std::to_string(column.index + 1) +
                  (header_ ? " (" + column.name + ") " : " ") + fault);
}

void Layout::findColumns()
{
    const std::size_t step = sheet_.rows() / 1000 + 1;
    for (std::size_t index = 0; index < sheet_.columns(); ++index) {
        Column column{index};
        std::size_t filled = 0;
        std::size_t numbers = 0;
        // The first row may be the header, so it votes only if there is no other.
        for (std::size_t row = sheet_.rows() > 1 ? 1 : 0; row < sheet_.rows();
             row += filled < 1000 ? 1 : step) {
            filled += sheet_.cell(row, index).empty() ? 0 : 1;
            numbers += read(row, column) ? 1 : 0;
        }
        column.numeric = 2 * numbers >= filled;
        if (filled > 0) {
            columns_.push_back(column);
        }
    }
}

/// Titles and comments, which fill few cells, may stand above it.
void Layout::findHeader()
{
    const auto isTitle = [&](std::size_t row) {
        const auto filled = std::ranges::count_if(
            columns_, [&](const Column& each) { return !sheet_.cell(row, each.index).empty(); });
        const bool hasNumber =
            std::ranges::any_of(columns_, [&](const Column& each) { return read(row, each).has_value(); });
        const bool sparse = 2 * filled <= std::ssize(columns_) || sheet_.cell(row, 0).starts_with("# ");
        return (sparse && !read(row, columns_.front())) ||
               (!hasNumber && row + 1 < sheet_.rows() && columns_.size() < 3 && isHeader(row + 1));
    };
    while (first_ < sheet_.rows() && isTitle(first_)) {
        ++first_;
    }
    if (first_ < sheet_.rows() && isHeader(first_)) {
        header_ = first_++;
    }
    if (rows() == 0 || rows() > Table::maxRows) {
        throw Refusal(rows() == 0 ? "it has no rows of numbers"
                                  : "it has too many rows; the limit is " + std::to_string(Table::maxRows));
    }
    for (Column& column : columns_) {
        column.name = header_ ? sheet_.cell(*header_, column.index) : "";
        column.name = column.name.empty() && (!header_ || column.index > 0)
                          ? "column " + std::to_string(column.index + 1)
                          : column.name;
    }
}

/// Words above columns of numbers; or numbers as names, counting up or beside a name like "class".
bool Layout::isHeader(std::size_t row) const
{
    int words = 0;
    int numbers = 0;
    bool countsUp = columns_.size() > 3;
    for (const Column& column : columns_) {
        const std::string_view cell = sheet_.cell(row, column.index);
        if (fits(cell, "class|label|species|target|id|name|sample")) {
            return true;
        }
        (read(row, column) ? numbers : words) += column.numeric && !cell.empty() ? 1 : 0;
        countsUp = countsUp && cell == std::to_string(column.index);
    }
    return (words > 0 && words >= numbers) || countsUp;
}

} // namespace swarmseg
