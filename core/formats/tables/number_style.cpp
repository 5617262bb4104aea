#include "core/formats/tables/number_style.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <QLocale>
#include <QRegularExpression>

namespace swarmseg {
namespace {

std::optional<double> readAs(std::string_view cell, bool decimalComma)
{
    // The quick way serves nearly every cell.
    std::string swapped;
    if (decimalComma) {
        swapped = cell;
        std::ranges::replace(swapped, '.', '_');
        std::ranges::replace(swapped, ',', '.');
    }
    if (const auto value = toNumber(decimalComma ? std::string_view(swapped) : cell);
        value || cell.find_first_of("0123456789") == std::string_view::npos) {
        return value;
    }
    static const QLocale german(QLocale::German);
    static const QLocale english(QLocale::English);
    static const QRegularExpression spacedGroups(R"((?<=\d)[\p{Zs}'’](?=\d{3}))");
    static const QRegularExpression leadingZeroGroup(R"(^[-+]?0[.,]\d{3}([.,]|$))");
    const QLocale& locale = decimalComma ? german : english;
    const QString text =
        QString::fromUtf8(cell).trimmed().replace(u'−', '-').replace(spacedGroups, locale.groupSeparator());
    bool valid = false;
    const double value = locale.toDouble(text, &valid);
    const bool falseGroup = text.contains(leadingZeroGroup) && text.contains(locale.groupSeparator());
    return valid && !falseGroup && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace

NumberStyle::NumberStyle(const Sheet& sheet)
{
    int commaVotes = 0;
    int pointVotes = 0;
    std::string doubt;
    for (std::size_t row = 0; row < sheet.rows() && commaVotes + pointVotes < 1000; ++row) {
        for (std::size_t column = 0; column < sheet.columns(); ++column) {
            const std::string_view cell = sheet.cell(row, column);
            if (cell.find_first_of(".,") == std::string_view::npos) {
                continue;
            }
            const bool byComma = readAs(cell, true).has_value();
            const bool byPoint = readAs(cell, false).has_value();
            commaVotes += byComma && !byPoint ? 1 : 0;
            pointVotes += byPoint && !byComma ? 1 : 0;
            // 1.234 is taken at its word, except between semicolons, where a point may well group thousands.
            if (byComma && byPoint && doubt.empty() && (cell.contains(',')) != (sheet.delimiter() == ';')) {
                doubt = inQuotes(cell) + " in row " + std::to_string(sheet.rowNumber(row)) + ", column " +
                        std::to_string(column + 1);
            }
        }
    }
    if (commaVotes + pointVotes == 0 && !doubt.empty()) {
        throw Refusal(
            doubt + " may have decimals or thousands, and no other number tells. Save it with commas between "
                    "the cells, decimal points and no thousands marks");
    }
    decimalComma_ = commaVotes != pointVotes ? commaVotes > pointVotes : sheet.delimiter() == ';';
}

std::optional<double> NumberStyle::read(std::string_view cell) const
{
    return readAs(cell, decimalComma_);
}

} // namespace swarmseg
