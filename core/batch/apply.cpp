#include "core/batch/apply.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/batch/photo_list.h"
#include "core/image/photo_reader.h"
#include "core/io/class_files.h"
#include "core/io/csv_writer.h"
#include "core/io/pictures.h"
#include "core/io/recipe_file.h"
#include "core/segmentation/photo_data.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace swarmseg {
namespace {

/// A line for each finished photo, keyed by all that its result depends on.
class Journal {
public:
    Journal(Path file, const Recipe& recipe)
        : path_(std::move(file)), recipe_(QByteArray::fromStdString(toText(recipe)))
    {
        appendText(path_, ""); // So that a folder that cannot be written fails before any work.
        QFile device(path_);
        device.open(QIODevice::ReadOnly);
        while (!device.atEnd()) { // A line that was cut short is no JSON, and matches nothing.
            const QJsonObject entry = QJsonDocument::fromJson(device.readLine()).object();
            entries_[entry["file"].toString()] = entry;
        }
    }

    QString keyOf(const Path& photo, const Path& labels, bool thumbnail) const
    {
        const QFileInfo info(photo);
        const QString state = QString("%1 %2 %3 ")
                                  .arg(info.size())
                                  .arg(info.lastModified().toMSecsSinceEpoch())
                                  .arg(thumbnail ? 1 : 0);
        return QCryptographicHash::hash(recipe_ + (state + info.absoluteFilePath() + labels.c_str()).toUtf8(),
                                        QCryptographicHash::Sha1)
            .toHex();
    }

    std::optional<PhotoAreas> find(const Path& photo, const QString& key, std::size_t classes) const
    {
        const QJsonObject entry = entries_.value(photo.c_str());
        PhotoAreas areas{photo,
                         {},
                         entry["mse"].toDouble(),
                         entry["position_dropped"].toBool(),
                         QByteArray::fromBase64(entry["thumbnail"].toString().toLatin1())};
        std::ranges::transform(entry["pixels"].toArray(), std::back_inserter(areas.pixels),
                               [](const QJsonValue& count) { return count.toInteger(); });
        return entry["key"] == key && areas.pixels.size() == classes ? std::optional(areas) : std::nullopt;
    }

    void add(const PhotoAreas& areas, const QString& key)
    {
        QJsonArray pixels;
        std::ranges::transform(areas.pixels, std::back_inserter(pixels),
                               [](std::int64_t count) { return qint64{count}; });
        const QJsonObject entry{{"file", areas.file.c_str()},
                                {"key", key},
                                {"pixels", pixels},
                                {"mse", areas.mse},
                                {"position_dropped", areas.positionDropped},
                                {"thumbnail", QString(areas.thumbnail.toBase64())}};
        appendText(path_, '\n' + QJsonDocument(entry).toJson(QJsonDocument::Compact).toStdString());
    }

private:
    Path path_;

    QByteArray recipe_;
    QHash<QString, QJsonObject> entries_;
};

PhotoAreas measurePhoto(const Recipe& recipe, const Path& file, const Path& labels,
                        const BatchOptions& options)
{
    try {
        const PhotoData data(readPhoto(file, options.cancel, recipe.whiteLevelToRead()), file);
        const Run run = segment(data, recipe.settingsFor(*data.picture()), {options.cancel});
        const Legend legend = recipe.edits().legendOf(run);
        PhotoAreas areas{file, {}, run.segmentation.mse(), recipe.dropsPositionFor(*data.picture())};
        std::ranges::transform(legend.classes, std::back_inserter(areas.pixels), &ShownClass::size);

        const Scene scene{data.picture(), legend.applyTo(data.classMap(run.segmentation))};
        if (!labels.empty()) {
            createFolder(labels.parent_path());
            writeLabels(labels, scene, options.cancel);
        }
        if (options.thumbnails) {
            QBuffer buffer(&areas.thumbnail);
            toThumbnail(scene, {96, 64}).save(&buffer, "PNG");
        }
        return areas;
    } catch (const Failure& failure) {
        return {.file = file, .failure = failure.what()};
    }
}

std::string areasCsv(const Recipe& recipe, const std::vector<PhotoAreas>& all)
{
    CsvWriter csv;
    csv.text("file").texts(areaColumns).text("rms_distance").text("flag").endRow();
    for (const PhotoAreas& photo : all) {
        const Legend legend = photo.legend(recipe);
        for (const ClassId id : photo.failure.empty() ? legend.keptClasses() : std::vector<ClassId>()) {
            addAreaCells(csv.text(photo.file.string()), legend, id, recipe.scale);
            csv.number(std::round(100 * std::sqrt(photo.mse)) / 100)
                .text(photo.isFar(recipe) ? "far" : "")
                .endRow();
        }
    }
    return csv.file();
}

} // namespace

Legend PhotoAreas::legend(const Recipe& recipe) const
{
    Legend result = recipe.legend;
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        result.classes[index].size = pixels[index];
    }
    return result;
}

bool PhotoAreas::isFar(const Recipe& recipe) const
{
    // The constant allows for noise where the recipe fitted exactly.
    return recipe.mse && std::sqrt(mse) > 2 * std::sqrt(*recipe.mse) + 5;
}

std::vector<PhotoAreas> applyRecipe(const Recipe& recipe, const std::vector<Path>& inputs, const Path& folder,
                                    const BatchOptions& options)
{
    const std::vector<Path> photos = listPhotos(inputs, folder);
    std::vector<Path> outputs = labelNames(photos);
    for (Path& output : outputs) {
        output = options.labels ? folder / "labels" / output : Path();
    }
    outputs.push_back(folder / "areas.csv");
    checkOutputs(outputs, photos);
    createFolder(folder);

    Journal journal(folder / ".progress", recipe);
    std::vector<PhotoAreas> all(photos.size());
    std::mutex mutex;
    std::size_t done = 0;
    forEachOnOneCore(photos.size(), [&](std::size_t index) {
        throwIfCancelled(options.cancel);
        const QString key = journal.keyOf(photos[index], outputs[index], options.thumbnails);
        const auto earlier = journal.find(photos[index], key, recipe.legend.classes.size());
        const bool isDone = earlier && (!options.labels || QFile::exists(outputs[index]));
        all[index] = isDone ? *earlier : measurePhoto(recipe, photos[index], outputs[index], options);
        const std::scoped_lock lock(mutex);
        if (!isDone && all[index].failure.empty()) {
            journal.add(all[index], key);
        }
        if (options.onPhoto) {
            options.onPhoto(all[index], ++done, photos.size());
        }
    });
    writeText(outputs.back(), areasCsv(recipe, all));
    return all;
}

} // namespace swarmseg
