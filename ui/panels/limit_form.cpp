#include "ui/panels/limit_form.h"

#include "core/engine/base/numbers.h"
#include "ui/widgets/histogram_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace swarmseg {
namespace {

constexpr ValueRange noLimit = CountPlan::noLimit;

/// Of up to some thousands of the objects, in rising order.
std::vector<double> sampleOfColumn(const MeasuredObjects& objects, Eigen::Index column)
{
    constexpr Eigen::Index enough = 20'000;
    std::vector<double> values;
    for (Eigen::Index row = 0; row < objects.values.rows(); row += objects.values.rows() / enough + 1) {
        values.push_back(objects.values(row, column));
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    return values;
}

} // namespace

LimitForm::LimitForm(Document& document, const Counter& counter, QWidget* parent)
    : QWidget(parent),
      document_(document),
      counter_(counter),
      columns_(new QComboBox),
      histogram_(new HistogramView),
      low_(newEndField("limit-low", tr("No lower limit"), &ValueRange::low)),
      high_(newEndField("limit-high", tr("No upper limit"), &ValueRange::high))
{
    columns_->setObjectName("limit-column");
    columns_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    columns_->setMaxVisibleItems(24);
    histogram_->setObjectName("object-histogram");
    histogram_->setAccessibleName(tr("Histogram of the objects"));
    histogram_->setToolTip(plainToolTip(tr("How many objects have each value, on a logarithmic scale. Drag "
                                           "an end inward, and those beyond it no longer count.")));
    QLabel* label = plainLabel(tr("Limit by"));
    label->setBuddy(columns_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(label, 0, 0);
    grid->addWidget(columns_, 0, 1, 1, 3);
    grid->addWidget(histogram_, 1, 0, 1, 4);
    grid->addWidget(low_, 2, 0, 1, 2);
    grid->addWidget(high_, 2, 2, 1, 2);
    for (int column = 0; column < 4; ++column) {
        grid->setColumnStretch(column, 1);
    }

    connect(columns_, &QComboBox::activated, this, &LimitForm::refresh);
    connect(histogram_, &HistogramView::endDragged, this, [this](bool isLow, double value) {
        const auto end = isLow ? &ValueRange::low : &ValueRange::high;
        const bool isOpen = isLow ? value <= extent_.low : value >= extent_.high;
        ValueRange range = limit();
        range.*end = isOpen ? noLimit.*end : toNumber(toText(value, 12)).value_or(value);
        if (range.low <= range.high) {
            setLimit(range);
        }
    });
    connect(&counter_, &Counter::changed, this, &LimitForm::refresh);
    connect(&document_, &Document::changed, this, &LimitForm::refresh);
}

QLineEdit* LimitForm::newEndField(const QString& name, const QString& placeholder, double ValueRange::* end)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(field, &QLineEdit::editingFinished, this, [=, this] {
        if (field->isModified()) {
            field->setModified(false);
            const QString text = field->text().trimmed();
            bool isLocal = false;
            const double number = locale().toDouble(text, &isLocal);
            const double typed = isLocal ? number : toNumber(text.toStdString()).value_or(NAN);
            ValueRange range = limit();
            range.*end = text.isEmpty() ? noLimit.*end : typed;
            setLimit(range);
            refresh();
        }
    });
    return field;
}

std::string LimitForm::column() const
{
    return columns_->currentData().toString().toStdString();
}

ValueRange LimitForm::limit() const
{
    const auto& limits = document_.project().counting.plan.limits;
    return limits.contains(column()) ? limits.at(column()) : noLimit;
}

void LimitForm::setLimit(ValueRange range)
{
    if (columns_->count() == 0 || range == limit()) {
        return;
    }
    document_.change(
        tr("limit the objects"),
        [&](Project& project) {
            if (std::isnan(range.span())) {
                throw InvalidSetting("A limit is a number without its unit, or nothing.");
            }
            if (range.span() < 0) {
                throw InvalidSetting("Of the two limits, the lower must not lie above the upper.");
            }
            project.counting.plan.limits[column()] = range;
            std::erase_if(project.counting.plan.limits,
                          [](const auto& entry) { return entry.second == noLimit; });
        },
        "limit " + toQString(column()));
}

void LimitForm::listColumns(const MeasuredObjects& objects)
{
    const auto& limits = document_.project().counting.plan.limits;
    std::vector<std::pair<QString, QString>> items;
    items.reserve(objects.columns.size() + limits.size());
    for (const ObjectColumn& each : objects.columns) {
        items.emplace_back(toQString(each.name), limits.contains(each.name)
                                                     ? tr("%1, limited").arg(toQString(each.heading()))
                                                     : toQString(each.heading()));
    }
    for (const std::string& name : limits | std::views::keys) {
        if (!objects.columnNamed(name)) {
            items.emplace_back(toQString(name), tr("%1, which is gone").arg(toQString(name)));
        }
    }
    // In place, since the list may be open.
    const QString chosen = columns_->currentData().toString();
    while (columns_->count() != std::ssize(items)) {
        columns_->count() < std::ssize(items) ? columns_->addItem({}) : columns_->removeItem(0);
    }
    for (int index = 0; index < columns_->count(); ++index) {
        columns_->setItemData(index, items[index].first);
        columns_->setItemText(index, items[index].second);
    }
    columns_->setCurrentIndex(std::max(0, columns_->findData(chosen)));
}

void LimitForm::refresh()
{
    const Count* count = counter_.count();
    if (count == nullptr) {
        histogram_->display({}, {0, 1});
        return;
    }
    const MeasuredObjects& objects = *count->objects->all;
    listColumns(objects);
    const auto index = objects.columnNamed(column());
    const std::vector<double> values = index ? sampleOfColumn(objects, *index) : std::vector<double>();
    // A few giants would squeeze the rest into one bar.
    extent_ = values.empty() ? ValueRange{0, 1}
                             : ValueRange{values.front(), values[(values.size() - 1) - values.size() / 200]};
    const double margin = extent_.span() > 0 ? extent_.span() / 20 : 1;
    const auto shownEnd = [&](double end) {
        return std::clamp(end, extent_.low - margin / 2, extent_.high + margin / 2);
    };
    const ValueRange range = limit();
    histogram_->display(values, {shownEnd(range.low), shownEnd(range.high)},
                        {extent_.low - margin, extent_.high + margin});
    low_->setPlaceholderText(values.empty() ? tr("No lower limit")
                                            : tr("All from %1").arg(shown(values.front(), 3)));
    high_->setPlaceholderText(values.empty() ? tr("No upper limit")
                                             : tr("All up to %1").arg(shown(values.back(), 3)));
    for (const auto& [field, end] : {std::pair(low_, range.low), {high_, range.high}}) {
        if (!field->isModified()) { // Or it would wipe out what is being typed.
            field->setText(std::isfinite(end) ? toQString(toText(end)).replace('.', locale().decimalPoint())
                                              : QString());
        }
    }
}

} // namespace swarmseg
