#include "core/formats/tables/table_reader.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/files/text_file.h"
#include "core/formats/tables/layout.h"

#include <QString>
#include <cmath>
#include <map>
#include <set>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr const char* classNames =
    "(.*[ _.])?(class|label|species|variety|target|category|group|type|cluster|diagnosis)(es|s|[ _.]?id)?";
constexpr const char* idNames = R"(|#|(.*[ _.])?(id|index)|row|no\.?|nr\.?|unnamed: 0|(?-i:.*[a-z]I[Dd]))";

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
        readValues(features);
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

    /// A few words or whole numbers, each used again and again.
    bool looksLikeClasses(const Column& column) const
    {
        std::set<std::string_view> distinct;
        const std::size_t most = std::min<std::size_t>(column.numeric ? 20 : 255, layout_.rows() / 2);
        for (std::size_t row = 0; row < layout_.rows() && distinct.size() <= most; ++row) {
            const std::string_view cell = layout_.cell(row, column);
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
        table_.values.resize(layout_.rows() * width);
        tbb::parallel_for(std::size_t{0}, layout_.rows(), [&](std::size_t row) {
            std::ranges::transform(features, &table_.values[row * width], [&](const Column* column) {
                return layout_.number(row, *column).value_or(HUGE_VAL);
            });
        });
        const auto fault =
            std::ranges::find_if(table_.values, [](double value) { return std::abs(value) > largest; });
        if (fault != table_.values.end()) {
            const std::size_t index = fault - table_.values.begin();
            const Column& column = *features[index % width];
            const std::string_view cell = layout_.cell(index / width, column);
            layout_.refuse(index / width, column,
                           cell.empty() ? "is empty"
                                        : "holds " + inQuotes(cell.substr(0, 40)) +
                                              (std::isinf(*fault) ? ", which is not a number"
                                                                  : ", which is beyond 1e100"));
        }
    }

    void readClasses(const Column& column)
    {
        constexpr std::size_t mostClasses = 10'000;
        table_.classColumn = column.name;
        std::map<QString, int> known;
        std::map<QString, std::string_view> spellings;
        for (std::size_t row = 0; row < layout_.rows(); ++row) {
            const std::string_view name = layout_.cell(row, column);
            const auto [entry, isNew] = known.try_emplace(
                QString::fromUtf8(name).normalized(QString::NormalizationForm_KC), known.size());
            if (name.empty() || known.size() > mostClasses) {
                layout_.refuse(row, column,
                               name.empty()
                                   ? "is empty"
                                   : "is beyond the limit of " + std::to_string(mostClasses) + " classes");
            }
            table_.classes.push_back(entry->second);
            if (!isNew) {
                continue;
            }
            table_.classNames.emplace_back(name);
            const QString bare = entry->first.toCaseFolded().chopped(name.ends_with('.') ? 1 : 0);
            if (const auto [other, unlike] = spellings.try_emplace(bare, name); !unlike) {
                table_.notes.push_back(inQuotes(name) + " in row " + std::to_string(layout_.rowNumber(row)) +
                                       " counts as another class than " + inQuotes(other->second) + ".");
            }
        }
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
