#include "core/workflows/comparison/comparison_files.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"
#include "core/engine/render/grid.h"
#include "core/formats/files/result_folder.h"
#include "core/formats/images/pictures.h"
#include "core/formats/outlines/key_painter.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "core/workflows/comparison/verdict.h"

#include <QPainter>
#include <format>
#include <ranges>
#include <tbb/parallel_for_each.h>

namespace swarmseg {
namespace {

constexpr int margin = 24;
constexpr int captionHeight = 40;

std::string figuresOf(const Comparison& comparison, std::size_t index)
{
    const auto& run = comparison.contenders[index].run;
    return run ? "MSE " + rounded(run->partition.mse()) + "  " + standingOf(comparison, index) : "";
}

void drawCaption(QPainter& painter, QRect area, const std::string& title, const std::string& figures)
{
    QFont font = painter.font();
    font.setBold(false);
    painter.setFont(font);
    QRect used;
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, QString::fromStdString(figures).trimmed(),
                     &used);
    font.setBold(true);
    painter.setFont(font);
    const int room = area.width() - used.width() - margin / 2;
    painter.drawText(area, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(QString::fromStdString(title), Qt::ElideRight, room));
}

} // namespace

CsvWriter measuresCsv(const Comparison& comparison, char separator)
{
    CsvWriter csv(separator);
    csv.text("run").text("algorithm").text("seed");
    for (const Measure& measure : measures()) {
        csv.text(measure.key);
    }
    csv.text("thresholds");
    csv.endRow();
    for (const Contender& contender : comparison.contenders) {
        if (contender.run) {
            const Clusters& search = contender.settings.searchOrOrigin();
            csv.text(contender.title).text(search.algorithm).number(search.seed);
            for (const Measure& measure : measures()) {
                csv.number(measure.valueOf(contender));
            }
            csv.text(contender.optimum ? thresholdsText(greyThresholdsOf(contender.run->partition.centres()))
                                       : "");
            csv.endRow();
        }
    }
    return csv;
}

CsvWriter tracesCsv(const Comparison& comparison)
{
    CsvWriter csv;
    csv.text("run").text("evaluations").text("time_ms").text("best_cost").endRow();
    for (const Contender& contender : comparison.contenders) {
        for (const TracePoint& point : contender.trace()) {
            csv.text(contender.title).number(static_cast<double>(point.evaluations));
            csv.number(point.milliseconds).number(point.cost).endRow();
        }
    }
    return csv;
}

CsvWriter labelsCsv(const Table& table, const Partition& partition)
{
    CsvWriter csv;
    csv.text("row").text("class").endRow();
    int row = 0;
    for (const int label : table.withLeftOutRows(partition.labels.all())) {
        csv.number(++row).number(label).endRow();
    }
    return csv;
}

std::string conditionsOf(const Comparison& comparison)
{
    std::array<std::vector<std::string>, 4> values;
    for (const Contender& contender : comparison.contenders) {
        if (contender.run && contender.run->search() != nullptr) {
            const Clusters search = contender.run->search()->repeatableSettings();
            const std::array own{search.kText(), std::to_string(search.seed),
                                 search.budget ? std::format("budget {} evaluations", *search.budget)
                                               : "no budget",
                                 parameterNamed("features").format(std::to_underlying(search.features.kind))};
            for (auto [all, value] : std::views::zip(values, own)) {
                all.insert(all.end(), std::ranges::contains(all, value) ? 0 : 1, value);
            }
        }
    }
    const auto& [ks, seeds, budgets, features] = values;
    const bool isUsual = features == std::vector{parameterNamed("features").format(0)};
    return ks.empty() ? ""
                      : std::format("k = {}, seed {}, {}{}", listed(ks), listed(seeds), listed(budgets),
                                    isUsual ? "" : ", " + listed(features) + " features");
}

QImage comparisonSheet(const Comparison& comparison, const ViewOptions& view, const std::stop_token& cancel)
{
    const Photo& photo = *comparison.input->illustration();
    const double scale = 800.0 / std::max(photo.width(), photo.height());
    const Viewport viewport = Viewport::whole(photo, scale);
    const QSize cell(std::max(viewport.width, 480) + margin, viewport.height + captionHeight + margin / 2);
    const int count = static_cast<int>(comparison.contenders.size()) + 1;
    const int columns = bestColumns(count, 1.0 * cell.width() / cell.height(), 16, 10, 0);
    const QString heading =
        QString::fromStdString(conditionsOf(comparison) + "\n" + verdictOf(comparison)).trimmed();
    const QFont font = fontOfHeight(22);
    const QRect headingArea = QFontMetrics(font).boundingRect(margin, margin, columns * cell.width() - margin,
                                                              0, Qt::TextWordWrap, heading);
    const int top = heading.isEmpty() ? margin / 2 : headingArea.bottom() + margin / 2;

    QImage sheet(columns * cell.width() + margin,
                 top + (count + columns - 1) / columns * cell.height() + margin / 2, QImage::Format_RGB32);
    sheet.fill(Qt::white);
    QPainter painter(&sheet);
    painter.setFont(font);
    painter.drawText(QRect(margin, margin, sheet.width() - 2 * margin, top), Qt::TextWordWrap, heading);
    for (int place = 0; place < count; ++place) {
        const QRect caption(margin + place % columns * cell.width(), top + place / columns * cell.height(),
                            cell.width() - margin, captionHeight);
        Scene scene{comparison.input->illustration()};
        if (place == 0) {
            drawCaption(painter, caption, "Original", "");
        } else {
            drawCaption(painter, caption, comparison.contenders[place - 1].title,
                        figuresOf(comparison, place - 1));
            scene = comparison.scene(place - 1, view);
        }
        painter.drawImage(caption.bottomLeft(), toImage(scene, viewport, cancel));
    }
    return sheet;
}

void writeComparison(const Path& folder, const Comparison& comparison, const ViewOptions& view,
                     const std::vector<Drawing>& plots, const std::stop_token& cancel)
{
    std::vector<std::pair<Path, std::function<void(const Path&)>>> files{
        {"sheet.png", [&](const Path& file) { writeImage(file, comparisonSheet(comparison, view, cancel)); }},
        {"table.csv", [&](const Path& file) { writeText(file, measuresCsv(comparison).file()); }},
        {"traces.csv", [&](const Path& file) { writeText(file, tracesCsv(comparison).file()); }}};
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        files.emplace_back(slugOf(comparison.contenders[index].title) + ".png", [&, index](const Path& file) {
            writePicture(file, comparison.scene(index, view), cancel);
        });
    }
    for (const Drawing& plot : plots) {
        for (const char* extension : {".png", ".svg", ".pdf"}) {
            files.emplace_back(plot.name + extension, [&](const Path& file) { writeDrawing(file, plot); });
        }
    }
    std::vector<Path> names(files.size());
    std::ranges::transform(files, names.begin(), [](const auto& file) { return file.first; });
    ResultFolder results(folder, "comparison", comparison.protectedFiles());
    results.clearFor(names);
    tbb::parallel_for_each(files, [&](const auto& file) {
        throwIfCancelled(cancel);
        results.write(file.first, file.second);
    });
}

} // namespace swarmseg
