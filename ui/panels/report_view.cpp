#include "ui/panels/report_view.h"

#include "core/engine/base/text.h"
#include "ui/plots/chart_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QTabWidget>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

QWidget* viewOf(const Chart& chart)
{
    auto* view = new ChartView;
    view->setChart(chart);
    return view;
}

QWidget* viewOf(const TextTable& table)
{
    std::vector<GridModel::Row> rows;
    for (const auto& texts : table.rows) {
        std::ranges::transform(texts, std::back_inserter(rows.emplace_back()), [](const std::string& text) {
            const auto number = text == "-" ? qInf() : toNumber(text.substr(0, text.find('%')));
            return GridModel::Cell{
                number ? toQString(text).replace('.', QLocale().decimalPoint()) : toQString(text), number};
        });
    }
    GridModel::Row header = rows.front();
    for (std::size_t column = 0; column < header.size(); ++column) {
        header[column].number = rows.back()[column].number;
    }
    auto* view = new GridView(toQString(table.title));
    view->setCells(header, {rows.begin() + 1, rows.end()});
    return view;
}

/// Stays on the same tab, so that sections are easy to compare.
template <typename Item>
void fill(QTabWidget& tabs, const std::vector<Item>& items)
{
    const int current = tabs.currentIndex();
    while (tabs.count() > 0) {
        delete tabs.widget(0);
    }
    for (const Item& item : items) {
        tabs.addTab(viewOf(item), toQString(item.title));
    }
    tabs.setCurrentIndex(current);
}

} // namespace

ReportView::ReportView(QWidget* parent)
    : QWidget(parent),
      section_(new QComboBox),
      verdict_(plainLabel()),
      charts_(new QTabWidget),
      tables_(new QTabWidget)
{
    section_->setAccessibleName(tr("Input"));
    section_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    verdict_->setObjectName("study-verdict");
    verdict_->setWordWrap(true);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(section_);
    layout->addWidget(verdict_);
    for (QTabWidget* tabs : {charts_, tables_}) {
        tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        layout->addWidget(tabs, tabs == charts_ ? 3 : 2);
    }
    connect(section_, &QComboBox::currentIndexChanged, this, &ReportView::showSection);
}

void ReportView::setReport(Report report)
{
    section_->clear();
    report_ = std::move(report);
    for (const ReportSection& section : report_.sections) {
        section_->addItem(toQString(section.title));
    }
}

void ReportView::showSection()
{
    const ReportSection section =
        section_->currentIndex() < 0 ? ReportSection() : report_.sections[section_->currentIndex()];
    verdict_->setText(toQString(join(section.paragraphs, " ")));
    fill(*charts_, section.charts);
    fill(*tables_, section.tables);
}

} // namespace swarmseg
