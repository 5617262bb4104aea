#include "ui/panels/report_view.h"

#include "core/engine/base/text.h"
#include "core/workflows/study/report_files.h"
#include "ui/plots/chart_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QTabWidget>
#include <QTextBrowser>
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

QWidget* viewOf(const std::vector<ReportPicture>& pictures)
{
    auto* list = new QListWidget;
    list->setAccessibleName(ReportView::tr("Pictures of the median runs"));
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setIconSize({220, 220});
    list->setSpacing(4);
    list->setWordWrap(true);
    for (const auto& [caption, png] : pictures) {
        new QListWidgetItem(QPixmap::fromImage(QImage::fromData(png)),
                            toQString(caption).replace(", PSNR", "\nPSNR"), list);
    }
    return list;
}

/// Stays on the same tab, so that sections are easy to compare.
template <typename Item>
void fill(QTabWidget& tabs, const std::vector<Item>& items, const std::vector<ReportPicture>& pictures = {})
{
    const int current = tabs.currentIndex();
    while (tabs.count() > 0) {
        delete tabs.widget(0);
    }
    const auto add = [&](QWidget* view, const QString& title) {
        // What follows the name says how to read it.
        static const QRegularExpression explanation("(: |, | of the (row|optimum) ).*");
        tabs.setTabToolTip(tabs.addTab(view, QString(title).remove(explanation)), plainToolTip(title));
    };
    for (const Item& item : items) {
        add(viewOf(item), toQString(item.title));
    }
    if (!pictures.empty()) {
        add(viewOf(pictures), ReportView::tr("Median runs"));
    }
    tabs.setCurrentIndex(current);
}

} // namespace

ReportView::ReportView(QWidget* parent)
    : QWidget(parent),
      section_(new QComboBox),
      verdict_(plainLabel()),
      charts_(new QTabWidget),
      tables_(new QTabWidget),
      methods_(new QTextBrowser)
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
    methods_->setAccessibleName(tr("Methods"));
    layout->addWidget(methods_, 1);
    connect(section_, &QComboBox::currentIndexChanged, this, &ReportView::showSection);
}

void ReportView::setReport(Report report)
{
    section_->clear();
    report_ = std::move(report);
    for (const ReportSection& section : report_.sections) {
        section_->addItem(toQString(section.title));
    }
    section_->addItem(tr("Methods"));
    methods_->setHtml(toQString(methodsInHtml(report_)));
}

void ReportView::showSection()
{
    const auto index = static_cast<std::size_t>(section_->currentIndex());
    const bool isSection = index < report_.sections.size();
    const ReportSection section = isSection ? report_.sections[index] : ReportSection();
    for (QWidget* part : std::initializer_list<QWidget*>{verdict_, charts_, tables_, methods_}) {
        part->setVisible(isSection == (part != methods_));
    }
    verdict_->setText(toQString(join(section.paragraphs, " ")));
    fill(*charts_, section.charts, section.pictures);
    fill(*tables_, section.tables);
}

} // namespace swarmseg
