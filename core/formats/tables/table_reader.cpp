#include "core/formats/tables/table_reader.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/formats/files/text_file.h"
#include "core/formats/tables/layout.h"

#include <QString>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tbb/parallel_for.h>
#include <unordered_map>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

constexpr const char* classNames =
    "(.*[ _.])?(class|label|species|variety|target|category|group|type|cluster|diagnosis)(es|s|[ _.]?id)?";
constexpr const char* idNames = R"(|#|(.*[ _.])?(id|index)|row|no\.?|nr\.?|unnamed: 0|(?-i:.*[a-z]I[Dd]))";

/// The same for every spelling of a class: "Oak", "oak" and "oak."; "1" and "1.0". In a name of one or two
/// letters, as in the genotypes "Aa" and "aa", the case may be all that tells classes apart.
QString spellingFree(std::string_view name, bool evenIfShort)
{
    if (const auto number = toNumber(name); number && *number == std::floor(*number)) {
        return QString::fromStdString(toText(*number));
    }
    const QString text = QString::fromUtf8(name).normalized(QString::NormalizationForm_KC).simplified();
    return text.size() > 2 || evenIfShort ? text.toCaseFolded().chopped(text.endsWith('.') ? 1 : 0) : text;
}

/// Works out what each column is for.
class TableReader {
public:
    explicit TableReader(const Layout& layout) : layout_(layout), columns_(layout.columns()) {}

    Table read(const TableOptions& options)
    {
        if (!layout_.hasHeader()) {
            table_.notes.emplace_back("There seems to be no header, so the first row is clustered too.");
        }
        std::ranges::transform(columns_, std::back_inserter(table_.columns), &Column::name);
        const Column* classes = options.classColumn ? namedColumn(*options.classColumn) : guessClassColumn();
        std::vector<const Column*> features;
        for (const Column& column : columns_) {
            if (&column != classes && isFeature(column, classes == nullptr && !options.classColumn)) {
                features.push_back(&column);
                table_.features.push_back(column.name);
            }
        }
        if (features.empty()) {
            throw Refusal("it has no column of numbers to cluster");
        }
        readValues(features, classes);
        if (classes != nullptr) {
            readClasses(*classes);
        }
        refuseTotals();
        return std::move(table_);
    }

private:
    const Column* namedColumn(const std::string& name) const
    {
        for (const Column& column : columns_) {
            if (column.name == name) {
                return &column;
            }
        }
        for (const Column& column : columns_) {
            if (std::to_string(column.index + 1) == name ||
                QString::compare(column.name.c_str(), name.c_str(), Qt::CaseInsensitive) == 0) {
                return &column;
            }
        }
        if (name == TableOptions::noClassColumn) {
            return nullptr;
        }
        throw Refusal("it has no column " + inQuotes(name) + ", only " + join(columns_, ", ", &Column::name));
    }

    /// "None" and "-" may well be classes.
    static bool lacksClass(std::string_view cell, const Column& column)
    {
        return column.numeric ? isMissing(cell)
                              : cell.empty() || cell == "NA" || cell == "NaN" || cell == "#N/A";
    }

    /// A few words or whole numbers, each used again and again.
    bool looksLikeClasses(const Column& column) const
    {
        std::set<std::string_view> distinct;
        std::size_t lacking = 0;
        const std::size_t most = std::min<std::size_t>(column.numeric ? 20 : 255, layout_.rows() / 2);
        for (std::size_t row = 0; row < layout_.rows() && distinct.size() <= most; ++row) {
            const std::string_view cell = layout_.cell(row, column);
            lacking += lacksClass(cell, column) ? 1 : 0;
            if (!lacksClass(cell, column) && distinct.insert(cell).second && column.numeric &&
                cell.find_first_not_of("-0123456789") != std::string_view::npos) {
                return false;
            }
        }
        // A column of notes has many gaps, and must not cost the table those rows.
        return distinct.size() > 1 && distinct.size() <= most && 10 * lacking <= layout_.rows();
    }

    /// As ImageJ and scikit-image name the objects that they measure.
    bool isLabelOfEachRow(const Column& column) const
    {
        return fits(column.name, "class|label") && layout_.rows() >= 5 && layout_.isDistinct(column);
    }

    const Column* guessClassColumn()
    {
        const Column* guess = nullptr;
        int surest = 0;
        for (const Column& column : columns_) {
            const bool atEdge = &column == &columns_.front() || &column == &columns_.back();
            int sureness = fits(column.name, "class|label") && !isLabelOfEachRow(column) ? 4 : 0;
            if (sureness == 0 && looksLikeClasses(column)) {
                const bool unnamedEdge = !layout_.hasHeader() && atEdge && columns_.size() > 2;
                sureness = std::max(
                    {fits(column.name, classNames) ? 3 : 0, column.numeric ? 0 : 2, unnamedEdge ? 1 : 0});
            }
            if (sureness > 0 && sureness >= surest) {
                guess = &column;
                surest = sureness;
            }
        }
        if (guess != nullptr) {
            table_.notes.push_back(inQuotes(guess->name) +
                                   " is taken as the class column, and is not clustered.");
        }
        return guess;
    }

    bool countsRows(const Column& column) const
    {
        const double start = layout_.number(0, column).value_or(0.5);
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            if (layout_.number(row, column) != std::floor(start) + static_cast<double>(row)) {
                return false;
            }
        }
        return layout_.rows() >= 5 && columns_.size() > 1;
    }

    bool risesInWholeNumbers(const Column& column) const
    {
        double last = -1;
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            const double value = layout_.number(row, column).value_or(-1);
            if (value <= last || value != std::floor(value)) {
                return false;
            }
            last = value;
        }
        return layout_.rows() >= 10;
    }

    bool isFeature(const Column& column, bool mayHideClasses)
    {
        const std::string name = column.name.empty() ? "The first column" : inQuotes(column.name);
        if (!column.numeric) {
            table_.notes.push_back(name + " holds text, and is left out.");
            return false;
        }
        if (fits(column.name, idNames) || countsRows(column) || isLabelOfEachRow(column)) {
            table_.notes.push_back(name + " is taken as an id, and is left out.");
            return false;
        }
        if (&column == &columns_.front() && risesInWholeNumbers(column)) {
            table_.notes.push_back(name +
                                   " is clustered, though it looks like an id. If it is, name it \"id\".");
        }
        const bool atEdge = &column == &columns_.front() || &column == &columns_.back();
        if (((mayHideClasses && atEdge) || fits(column.name, classNames)) && looksLikeClasses(column)) {
            table_.notes.push_back(
                name +
                " is clustered, though it looks like classes. If it is, choose it as the class column.");
        }
        return true;
    }

    /// On all cores; only then is the first fault looked for.
    void readValues(const std::vector<const Column*>& features, const Column* classes)
    {
        constexpr double largest = 1e100; // Its square must stay finite.
        const std::size_t width = features.size();
        table_.values.resize(layout_.rows() * width);
        tbb::parallel_for(std::size_t{0}, layout_.rows(), [&](std::size_t row) {
            std::ranges::transform(features, &table_.values[row * width], [&](const Column* column) {
                return layout_.number(row, *column).value_or(HUGE_VAL);
            });
        });
        std::vector<std::size_t> missing(width);
        for (std::size_t index = 0; index < table_.values.size(); ++index) {
            if (std::abs(table_.values[index]) <= largest) {
                continue;
            }
            const std::size_t row = index / width;
            const std::string_view cell = layout_.cell(row, *features[index % width]);
            if (!isMissing(cell)) {
                layout_.refuse(row, *features[index % width],
                               "holds " + inQuotes(cell.substr(0, 40)) +
                                   (std::isinf(table_.values[index]) ? ", which is not a number"
                                                                     : ", which is beyond 1e100"));
            }
            ++missing[index % width];
            if (table_.leftOutRows.empty() || table_.leftOutRows.back() != row) {
                table_.leftOutRows.push_back(row);
            }
        }
        std::vector<const Column*> columns = features;
        if (classes != nullptr) {
            columns.push_back(classes);
            missing.push_back(leaveOutUnclassed(*classes));
        }
        if (!table_.leftOutRows.empty()) {
            leaveOutRows(*columns[std::ranges::max_element(missing) - missing.begin()]);
        }
    }

    /// Returns how many they are.
    std::size_t leaveOutUnclassed(const Column& classes)
    {
        std::vector<std::size_t> unclassed;
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            if (lacksClass(layout_.cell(row, classes), classes)) {
                unclassed.push_back(row);
            }
        }
        const std::vector<std::size_t> before = std::exchange(table_.leftOutRows, {});
        std::ranges::set_union(before, unclassed, std::back_inserter(table_.leftOutRows));
        return unclassed.size();
    }

    bool isLeftOut(std::size_t row) const { return std::ranges::binary_search(table_.leftOutRows, row); }

    void leaveOutRows(const Column& emptiest)
    {
        const std::vector<std::size_t>& rows = table_.leftOutRows;
        if (2 * rows.size() > layout_.rows()) {
            throw Refusal(std::to_string(rows.size()) + " of its " + std::to_string(layout_.rows()) +
                          " rows lack a value, most of all in " + inQuotes(emptiest.name) +
                          "; fill or remove that column");
        }
        const std::size_t width = table_.features.size();
        std::size_t kept = 0;
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            if (!isLeftOut(row)) {
                std::memmove(&table_.values[width * kept++], &table_.values[width * row],
                             width * sizeof(double));
            }
        }
        table_.values.resize(width * kept);

        constexpr std::size_t mostNamed = 10;
        std::vector<std::string> names(std::min(rows.size(), mostNamed));
        std::ranges::transform(std::span(rows).first(names.size()), names.begin(),
                               [&](std::size_t row) { return std::to_string(layout_.rowNumber(row)); });
        if (rows.size() > mostNamed) {
            names.push_back(std::to_string(rows.size() - mostNamed) + " more");
        }
        table_.notes.push_back(
            rows.size() == 1 ? "A value is missing in row " + names.front() + ", so it is left out."
                             : "Values are missing in rows " + listed(names) + ", so they are left out.");
    }

    void readClasses(const Column& column)
    {
        table_.classColumn = column.name;
        std::unordered_map<std::string_view, int> classOfCell;
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            if (isLeftOut(row)) {
                continue;
            }
            const auto [entry, isNew] = classOfCell.try_emplace(layout_.cell(row, column));
            if (isNew) {
                entry->second = classOfNewSpelling(row, column);
            }
            table_.classes.push_back(entry->second);
        }
    }

    int classOfNewSpelling(std::size_t row, const Column& column)
    {
        constexpr std::size_t mostClasses = 10'000;
        constexpr std::size_t mostNotes = 20;
        const std::string_view name = layout_.cell(row, column);
        const auto [entry, isNew] = classOfName_.try_emplace(spellingFree(name, false), classOfName_.size());
        if (classOfName_.size() > mostClasses) {
            layout_.refuse(row, column, "is beyond the limit of " + std::to_string(mostClasses) + " classes");
        }
        if (isNew) {
            table_.classNames.emplace_back(name);
        }
        const auto [first, isUnlike] = firstSpellings_.try_emplace(spellingFree(name, true), name);
        if (!isUnlike && table_.notes.size() < mostNotes) {
            table_.notes.push_back(inQuotes(name) + " in row " + std::to_string(layout_.rowNumber(row)) +
                                   (isNew ? " counts as another class than " + inQuotes(first->second)
                                          : " counts as " + inQuotes(table_.classNames[entry->second])) +
                                   ".");
        }
        return entry->second;
    }

    void refuseTotals() const
    {
        for (const Column& column : columns_) {
            if (fits(layout_.cell(layout_.rows() - 1, column), "(grand )?(totals?|sum|mean|average):?")) {
                layout_.refuse(layout_.rows() - 1, column, "marks a row of totals; remove that row");
            }
        }
    }

    const Layout& layout_;
    const std::vector<Column>& columns_;
    Table table_;
    std::map<QString, int> classOfName_;
    std::map<QString, std::string_view> firstSpellings_;
};

} // namespace

bool isTableName(const std::filesystem::path& file)
{
    return fits(file.extension().string(), R"(\.(csv|tsv|txt|data))");
}

Table readTable(const std::filesystem::path& file, const TableOptions& options)
{
    try {
        const Sheet sheet(readTextFile(file));
        return TableReader(Layout(sheet)).read(options);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    }
}

} // namespace swarmseg
