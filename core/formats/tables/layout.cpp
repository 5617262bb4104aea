#include "core/formats/tables/layout.h"

#include "core/engine/base/errors.h"
#include "core/engine/table/table.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <unordered_set>

namespace swarmseg {

bool fits(std::string_view text, const char* pattern)
{
    const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern),
                                   QRegularExpression::CaseInsensitiveOption);
    return whole.match(QString::fromUtf8(text)).hasMatch();
}

bool isMissing(std::string_view cell)
{
    constexpr auto marks = std::to_array<std::string_view>(
        {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "?", "-", "."});
    return std::ranges::any_of(marks, [&](std::string_view mark) {
        return std::ranges::equal(cell, mark, {}, [](unsigned char letter) { return std::tolower(letter); });
    });
}

Layout::Layout(const Sheet& sheet) : sheet_(sheet), numbers_(sheet)
{
    findColumns();
    if (columns_.empty()) {
        throw Refusal("it has no rows of numbers");
    }
    findHeader();
}

bool Layout::isDistinct(const Column& column) const
{
    std::unordered_set<std::string_view> seen;
    for (std::size_t row = 0; row < rows(); ++row) {
        if (!seen.insert(cell(row, column)).second) {
            return false;
        }
    }
    return true;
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
        bool isBlank = true;
        // The first row may be the header, so it votes only if there is no other.
        for (std::size_t row = sheet_.rows() > 1 ? 1 : 0; row < sheet_.rows();
             row += filled < 1000 ? 1 : step) {
            filled += isMissing(sheet_.cell(row, index)) ? 0 : 1;
            numbers += read(row, column) ? 1 : 0;
            isBlank = isBlank && sheet_.cell(row, index).empty();
        }
        column.numeric = numbers > 0 && 2 * numbers >= filled;
        if (!isBlank) {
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
    const std::size_t shift = header_ && hasUnnamedRowNames(*header_) ? 1 : 0;
    for (Column& column : columns_) {
        column.name = header_ && column.index >= shift ? sheet_.cell(*header_, column.index - shift) : "";
        column.name = column.name.empty() && (!header_ || column.index > 0)
                          ? "column " + std::to_string(column.index + 1)
                          : column.name;
    }
}

/// R writes no cell above the names of its rows, so its header is one cell short.
bool Layout::hasUnnamedRowNames(std::size_t header) const
{
    const Column& names = columns_.front();
    const auto isWhole = [&](std::size_t row) {
        return cell(row, names).find_first_of(".,") == std::string_view::npos;
    };
    return names.index == 0 && sheet_.width(header) + 1 == sheet_.columns() &&
           !sheet_.endsInEmptyCell(header) && (!names.numeric || (isWhole(0) && isWhole(rows() - 1))) &&
           isDistinct(names);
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
        (read(row, column) ? numbers : words) += column.numeric && !isMissing(cell) ? 1 : 0;
        countsUp = countsUp && cell == std::to_string(column.index);
    }
    return (words > 0 && words >= numbers) || countsUp;
}

} // namespace swarmseg
