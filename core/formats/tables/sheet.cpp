#include "core/formats/tables/sheet.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/table/table.h"

#include <QString>
#include <algorithm>
#include <csv.h>
#include <memory>
#include <string_view>
#include <utility>

namespace swarmseg {

Sheet::Sheet(std::string_view text) : Sheet(text, delimiterOf(text))
{
    refuseOpenQuotes();
}

Sheet::Sheet(std::string_view text, char delimiter) : delimiter_(delimiter)
{
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    const auto onCell = [](void* bytes, std::size_t size, void* self) {
        auto& sheet = *static_cast<Sheet*>(self);
        std::string_view cell(static_cast<const char*>(bytes), size);
        cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
        sheet.text_ += cell.substr(0, cell.find_last_not_of(' ') + 1);
        sheet.cellEnds_.push_back(sheet.text_.size());
    };
    const auto onRow = [](int terminator, void* self) { static_cast<Sheet*>(self)->endRow(terminator); };

    text_.reserve(text.size());
    cellEnds_.reserve(std::ranges::count(text, delimiter) + std::ranges::count(text, '\n') + 2);
    constexpr std::size_t piece = 1 << 20;
    constexpr std::size_t headings = 100; // The reader applies the exact limit, once it knows the header.
    for (std::size_t start = 0; start < text.size() && rows() <= Table::maxRows + headings; start += piece) {
        csv_parse(&parser, text.data() + start, std::min(piece, text.size() - start), onCell, onRow, this);
        if (columns_ > Table::maxColumns) {
            throw Refusal("it has " + std::to_string(columns_) + " columns; the limit is " +
                          std::to_string(Table::maxColumns));
        }
    }
    // Past the limit of rows, the text was cut off anywhere.
    csv_set_opts(&parser, rows() > Table::maxRows ? 0 : CSV_STRICT | CSV_STRICT_FINI);
    endsInQuote_ = csv_fini(&parser, onCell, onRow, this) != 0;
}

void Sheet::endRow(int terminator)
{
    const bool hadCells = cellEnds_.size() - 1 > rowStarts_.back();
    const bool secondHalfOfCrLf =
        std::exchange(lastTerminator_, terminator) == '\r' && terminator == '\n' && !hadCells;
    rowsSeen_ += secondHalfOfCrLf ? 0 : 1;
    const std::size_t cellsWritten = cellEnds_.size();
    while (cellEnds_.size() - 1 > rowStarts_.back() && cellEnds_.back() == cellEnds_[cellEnds_.size() - 2]) {
        cellEnds_.pop_back();
    }
    if (cellEnds_.size() - 1 > rowStarts_.back()) {
        rowStarts_.push_back(cellEnds_.size() - 1);
        rowNumbers_.push_back(rowsSeen_);
        endsInEmptyCell_.push_back(cellEnds_.size() < cellsWritten);
        columns_ = std::max(columns_, width(rows() - 1));
    }
}

std::string_view Sheet::cell(std::size_t row, std::size_t column) const
{
    if (column >= width(row)) {
        return {};
    }
    const std::size_t index = rowStarts_[row] + column;
    return std::string_view(text_).substr(cellEnds_[index], cellEnds_[index + 1] - cellEnds_[index]);
}

/// Whether a later line of it has two numbers between delimiters, as no note would.
bool Sheet::holdsRows(std::string_view cell) const
{
    const std::size_t lineBreak = cell.find_first_of("\r\n");
    if (lineBreak == std::string_view::npos) {
        return false;
    }
    const auto isNumber = [](const QString& field) {
        return toNumber(field.trimmed().replace(',', '.').toStdString()).has_value();
    };
    return std::ranges::any_of(
        QString::fromUtf8(cell.substr(lineBreak)).replace('\r', '\n').split('\n'),
        [&](const QString& line) { return std::ranges::count_if(line.split(delimiter_), isNumber) >= 2; });
}

/// A quote that is never closed takes in the rest of the file, and two stray ones the rows between them.
void Sheet::refuseOpenQuotes() const
{
    const auto refuse = [](std::size_t number) {
        throw Refusal("row " + std::to_string(number) + " opens a quote that it does not close");
    };
    const bool hasLineBreaks = text_.contains('\n') || text_.contains('\r');
    for (std::size_t row = 0; hasLineBreaks && row < rows(); ++row) {
        for (std::size_t column = 0; column < width(row); ++column) {
            if (holdsRows(cell(row, column))) {
                refuse(rowNumber(row));
            }
        }
    }
    if (endsInQuote_) {
        refuse(rowsSeen_ + 1);
    }
}

/// Whether most rows have more than one cell.
bool Sheet::isRegular() const
{
    std::size_t split = 0;
    for (std::size_t row = 0; row < rows(); ++row) {
        split += width(row) > 1 ? 1 : 0;
    }
    return split > 0 && 2 * split >= rows();
}

/// The comma comes after the semicolon, because it may be the decimal mark.
char Sheet::delimiterOf(std::string_view text)
{
    for (const char delimiter : {'\t', ';', '|'}) {
        if (Sheet(text.substr(0, 1 << 18), delimiter).isRegular()) {
            return delimiter;
        }
    }
    // R parts cells by spaces unless told otherwise, and quotes the names in its header.
    const std::string_view firstLine = text.substr(0, text.find('\n'));
    return firstLine.starts_with('"') && firstLine.contains(R"(" ")") && !firstLine.contains(R"(",)") ? ' '
                                                                                                      : ',';
}

} // namespace swarmseg
