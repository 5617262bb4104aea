#include "core/table/table_reader.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/table/number_style.h"
#include "core/table/text_file.h"

#include <QRegularExpression>
#include <cmath>
#include <map>
#include <set>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

bool fits(std::string_view text, const char* pattern)
{
    const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern),
                                   QRegularExpression::CaseInsensitiveOption);
    return whole.match(QString::fromUtf8(text)).hasMatch();
}

constexpr const char* classNames =
    "(.*[ _.])?(class|label|species|variety|target|category|group|type|cluster|diagnosis)(es|s|[ _.]?id)?";
constexpr const char* idNames = R"(|#|(.*[ _.])?(id|index)|row|no\.?|nr\.?|unnamed: 0|(?-i:.*[a-z]I[Dd]))";

struct Column {
    std::size_t index;
    std::string name = {};
    bool numeric = false;
};

/// Works out what each row and column of a sheet is for.
class TableReader {
public:
    explicit TableReader(const Sheet& sheet) : sheet_(sheet), numbers_(sheet)
    {
        findColumns();
        findHeader();
    }

    Table read(const TableOptions& options)
    {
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
        readValues(features);
        if (classes != nullptr) {
            readClasses(*classes);
        }
        refuseTotals();
        return std::move(table_);
    }

private:
    std::size_t rowCount() const { return sheet_.rows() - first_; }
    std::optional<double> read(std::size_t row, const Column& column) const
    {
        return numbers_.read(sheet_.cell(row, column.index));
    }

    [[noreturn]] void refuse(std::size_t row, const Column& column, const std::string& fault) const
    {
        throw Refusal("row " + std::to_string(sheet_.rowNumber(row)) + ", column " +
                      std::to_string(column.index + 1) + (header_ ? " (" + column.name + ") " : " ") + fault);
    }

    void findColumns()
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
    void findHeader()
    {
        const auto isTitle = [&](std::size_t row) {
            const auto filled = std::ranges::count_if(
                columns_, [&](const Column& each) { return !sheet_.cell(row, each.index).empty(); });
            const bool hasNumber = std::ranges::any_of(
                columns_, [&](const Column& each) { return read(row, each).has_value(); });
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
        if (!header_) {
            table_.notes.emplace_back("There seems to be no header, so the first row is clustered too.");
        }
        if (rowCount() == 0 || rowCount() > Table::maxRows) {
            throw Refusal(rowCount() == 0
                              ? "it has no rows of numbers"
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
    bool isHeader(std::size_t row) const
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

    /// A few words or whole numbers, each used again and again.
    bool looksLikeClasses(const Column& column) const
    {
        std::set<std::string_view> distinct;
        const std::size_t most = std::min<std::size_t>(column.numeric ? 20 : 255, rowCount() / 2);
        for (std::size_t row = first_; row < sheet_.rows() && distinct.size() <= most; ++row) {
            const std::string_view cell = sheet_.cell(row, column.index);
            if (distinct.insert(cell).second &&
                (cell.empty() ||
                 (column.numeric && cell.find_first_not_of("-0123456789") != std::string_view::npos))) {
                return false;
            }
        }
        return distinct.size() > 1 && distinct.size() <= most;
    }

    const Column* guessClassColumn()
    {
        const Column* guess = nullptr;
        int surest = 0;
        for (const Column& column : columns_) {
            const bool atEdge = &column == &columns_.front() || &column == &columns_.back();
            int sureness = fits(column.name, "class|label") ? 4 : 0;
            if (sureness == 0 && looksLikeClasses(column)) {
                const bool unnamedEdge = !header_ && atEdge && columns_.size() > 2;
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
        const double start = read(first_, column).value_or(0.5);
        for (std::size_t row = first_; row < sheet_.rows(); ++row) {
            if (read(row, column) != std::floor(start) + static_cast<double>(row - first_)) {
                return false;
            }
        }
        return rowCount() >= 5 && columns_.size() > 1;
    }

    bool isFeature(const Column& column, bool mayHideClasses)
    {
        const std::string name = column.name.empty() ? "The first column" : inQuotes(column.name);
        if (!column.numeric) {
            table_.notes.push_back(name + " holds text, and is left out.");
            return false;
        }
        if (fits(column.name, idNames) || countsRows(column)) {
            table_.notes.push_back(name + " is taken as an id, and is left out.");
            return false;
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
    void readValues(const std::vector<const Column*>& features)
    {
        constexpr double largest = 1e100; // Its square must stay finite.
        const std::size_t width = features.size();
        table_.values.resize(rowCount() * width);
        tbb::parallel_for(std::size_t{0}, rowCount(), [&](std::size_t row) {
            std::ranges::transform(features, &table_.values[row * width], [&](const Column* column) {
                return read(first_ + row, *column).value_or(HUGE_VAL);
            });
        });
        const auto fault =
            std::ranges::find_if(table_.values, [](double value) { return std::abs(value) > largest; });
        if (fault != table_.values.end()) {
            const std::size_t index = fault - table_.values.begin();
            const Column& column = *features[index % width];
            const std::string_view cell = sheet_.cell(first_ + index / width, column.index);
            refuse(first_ + index / width, column,
                   cell.empty()
                       ? "is empty"
                       : "holds " + inQuotes(cell.substr(0, 40)) +
                             (std::isinf(*fault) ? ", which is not a number" : ", which is beyond 1e100"));
        }
    }

    void readClasses(const Column& column)
    {
        constexpr std::size_t mostClasses = 10'000;
        table_.classColumn = column.name;
        std::map<QString, int> known;
        std::map<QString, std::string_view> spellings;
        for (std::size_t row = first_; row < sheet_.rows(); ++row) {
            const std::string_view name = sheet_.cell(row, column.index);
            const auto [entry, isNew] = known.try_emplace(
                QString::fromUtf8(name).normalized(QString::NormalizationForm_KC), known.size());
            if (name.empty() || known.size() > mostClasses) {
                refuse(row, column,
                       name.empty() ? "is empty"
                                    : "is beyond the limit of " + std::to_string(mostClasses) + " classes");
            }
            table_.classes.push_back(entry->second);
            if (!isNew) {
                continue;
            }
            table_.classNames.emplace_back(name);
            const QString bare = entry->first.toCaseFolded().chopped(name.ends_with('.') ? 1 : 0);
            if (const auto [other, unlike] = spellings.try_emplace(bare, name); !unlike) {
                table_.notes.push_back(inQuotes(name) + " in row " + std::to_string(sheet_.rowNumber(row)) +
                                       " counts as another class than " + inQuotes(other->second) + ".");
            }
        }
    }

    void refuseTotals() const
    {
        for (const Column& column : columns_) {
            if (fits(sheet_.cell(sheet_.rows() - 1, column.index), "(grand )?(totals?|sum|mean|average):?")) {
                refuse(sheet_.rows() - 1, column, "marks a row of totals; remove that row");
            }
        }
    }

    const Sheet& sheet_;
    NumberStyle numbers_;
    std::vector<Column> columns_;
    std::optional<std::size_t> header_;
    std::size_t first_ = 0; ///< The first row of data.
    Table table_;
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
        return TableReader(sheet).read(options);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    }
}

} // namespace swarmseg
