#include "ui/panels/batch_rows.h"

#include "core/engine/base/text.h"
#include "core/engine/classes/contrasting_colors.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>

#include <QLocale>

namespace swarmseg {
namespace {

QString words(const char* text)
{
    return QCoreApplication::translate("BatchRow", text);
}

GridModel::Cell nameCell(const Path& file, const Path& folder, bool doubtful)
{
    const QString name = toQString(escapedText(file.lexically_proximate(folder).native()));
    return {(doubtful ? "⚠ " : "") + name, {}, name};
}

GridModel::Cell noteCell(const PhotoAreas& photo, const GivenRecipe& given)
{
    const auto marked = given.marked.empty() ? given.marked.end() : given.marked.find(realPath(photo.file));
    const bool isCorrected = marked != given.marked.end() && marked->second->corrections.contains(given.page);
    QStringList notes;
    for (const auto& [applies, note] :
         {std::pair(!photo.failure.empty(),
                    words("Failed: %1").arg(toQString(photo.failure).section("\": ", -1))),
          {photo.flag != nullptr, toQString(photo.flag != nullptr ? photo.flag->caption : "")},
          {photo.hasDoubtfulScale, words("Doubtful scale")},
          {isCorrected, words("Corrected by hand")},
          {!photo.legend.areas.empty(), words("Within its areas")},
          {photo.positionDropped, words("By colour alone")},
          {photo.hasUnreadPages, words("Page %1 of several").arg(given.page + 1)}}) {
        if (applies) {
            notes.append(note);
        }
    }
    return {notes.join("; "),
            {},
            toQString(joinSentences({photo.flag != nullptr ? photo.flag->sentence : "",
                                     photo.positionDropped ? positionDroppedNotice : photo.failure,
                                     photo.notice}))};
}

GridModel::Row classHeadings(const Recipe& recipe)
{
    const Legend legend = recipe.legend();
    const std::vector<Color> colors = contrastingColors(legend);
    GridModel::Row header;
    for (const ShownClass& shown : legend.counted()) {
        header.push_back({toQString(shown.name()), 0, words("Its share of the pixels that are not left out"),
                          toQColor(colors[shown.id - 1])});
    }
    if (recipe.settings.isTaught()) {
        header.push_back({words("Doubt"), 0,
                          words("How unsure the model is, from 0 to 1, on average over the photo's pixels")});
    } else {
        header.push_back({words("Misfit"), 0,
                          words("The root mean square distance from the photo's pixels to their centres. The "
                                "higher, the less the classes suit the photo")});
    }
    return header;
}

GridModel::Row classCells(const PhotoAreas& photo, const Recipe& recipe)
{
    const Legend& legend = photo.legend;
    GridModel::Row cells;
    for (const ShownClass& each : legend.counted()) {
        cells.push_back({shownPercent(legend.share(each)), legend.share(each),
                         words("%L1 of %L2 pixels").arg(each.size).arg(legend.countedSize())});
    }
    const double distance = std::sqrt(photo.misfit.mse);
    cells.push_back(recipe.settings.isTaught()
                        ? GridModel::Cell{QLocale().toString(photo.misfit.doubt, 'f', 3), photo.misfit.doubt}
                        : GridModel::Cell{shown(distance, 3), distance});
    return cells;
}

} // namespace

GridModel::Row batchHeader(const GivenRecipe& given)
{

    GridModel::Row header{{words("Photo")}};
    if (given.counting) {
        header.push_back(
            {words("Count"), 0, toQString(nameOfCounted(given.counting->classes, given.recipe.legend()))});
    }
    if (!given.countsWhatStandsOut()) {
        header.append_range(classHeadings(given.recipe));
    }
    header.push_back({"  " + words("Note")}); // Apart from the heading before it, which stands to the right.
    return header;
}

BatchRow rowOfPhoto(const PhotoAreas& photo, const GivenRecipe& given, const Path& folder)
{
    using enum BatchRow::Standing;
    BatchRow row{
        photo.file, photo.isDoubtful() ? Flagged : Fine, {nameCell(photo.file, folder, photo.isDoubtful())}};

    if (photo.failure.empty()) {
        if (photo.objects) {
            const std::int64_t count = photo.objects->whole.count;
            row.cells.push_back({QLocale().toString(qint64{count}), static_cast<double>(count)});
        }
        if (!given.countsWhatStandsOut()) {
            row.cells.append_range(classCells(photo, given.recipe));
        }
    } else {
        row.standing = Failed;
        row.cells.resize(batchHeader(given).size() - 1, {"", -1});
    }
    row.cells.push_back(noteCell(photo, given));
    return row;
}

BatchRow rowOfSkipped(const SkippedFile& skipped, const GivenRecipe& given, const Path& folder)
{
    BatchRow row{skipped.file, BatchRow::Standing::Skipped, {nameCell(skipped.file, folder, false)}};
    row.cells.resize(batchHeader(given).size() - 1, {"", -1});
    const QString note = words("Skipped: %1").arg(toQString(skipped.why()));
    row.cells.push_back({note, {}, note});
    return row;
}

} // namespace swarmseg
