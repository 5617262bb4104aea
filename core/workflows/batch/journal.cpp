#include "core/workflows/batch/journal.h"

#include "core/formats/classes/recipe_file.h"
#include "core/workflows/project/subject_json.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonValue>
#include <algorithm>
#include <cstdint>
#include <vector>

namespace swarmseg {
namespace {

QJsonArray sizesJson(const std::vector<std::int64_t>& sizes)
{
    return listJson(sizes, [](std::int64_t size) { return qint64{size}; });
}

std::vector<std::int64_t> sizesFrom(const QJsonValue& list)
{
    return listFrom(list, [](const QJsonValue& size) { return std::int64_t{size.toInteger()}; });
}

} // namespace

Journal::Journal(Path file, const Recipe& recipe)
    : path_(std::move(file)), recipe_(QByteArray::fromStdString(toText(recipe))), classes_(recipe.legend())
{
    appendText(path_, ""); // So that a folder that cannot be written fails before any work.
    QFile device(path_);
    device.open(QIODevice::ReadOnly);
    while (!device.atEnd()) { // A line that was cut short is no JSON, and matches nothing.
        const QJsonObject entry = QJsonDocument::fromJson(device.readLine()).object();
        entries_[QFileInfo(entry["file"].toString()).absoluteFilePath()] = entry;
    }
}

QString Journal::keyOf(const ProjectPhoto& photo, const Path& labels, bool thumbnail) const
{
    const QFileInfo info(fileOf(photo));
    QString state = QString("%1 %2 %3 ")
                        .arg(info.size())
                        .arg(info.lastModified().toMSecsSinceEpoch())
                        .arg(thumbnail ? 1 : 0) +
                    info.absoluteFilePath() + labels.c_str();
    for (const std::vector<Area>& areas : {photo.areas, photo.searchedAreas}) {
        state += areas.empty() ? "" : QJsonDocument(areasJson(areas, "/")).toJson();
    }
    return QCryptographicHash::hash(recipe_ + state.toUtf8(), QCryptographicHash::Sha1).toHex();
}

std::optional<PhotoAreas> Journal::find(const Path& photo, const QString& key) const
{
    const QJsonObject entry = entries_.value(QFileInfo(photo).absoluteFilePath());
    const AreaTally whole{.name = {}, .sizes = sizesFrom(entry["pixels"])};
    const auto areas = listFrom(entry["areas"], [](const QJsonValue& area) {
        return AreaTally{textFrom(area["name"]), area["excluded"].toBool(), area["covers"].toInteger(),
                         sizesFrom(area["pixels"])};
    });
    const auto isComplete = [&](const AreaTally& tally) {
        return tally.sizes.size() == classes_.classes.size();
    };
    if (entry["key"] != key || !isComplete(whole) || !std::ranges::all_of(areas, isComplete)) {
        return std::nullopt;
    }
    PhotoAreas found{.file = photo,
                     .legend = classes_.within(whole),
                     .mse = entry["mse"].toDouble(),
                     .positionDropped = entry["position_dropped"].toBool(),
                     .thumbnail = QByteArray::fromBase64(entry["thumbnail"].toString().toLatin1())};
    found.legend.areas = areas;
    return found;
}

void Journal::add(const PhotoAreas& areas, const QString& key)
{
    const auto areaJson = [](const AreaTally& area) {
        return QJsonObject{{"name", textJson(area.name)},
                           {"excluded", area.excluded},
                           {"covers", qint64{area.pixels}},
                           {"pixels", sizesJson(area.sizes)}};
    };
    const QJsonObject entry{{"file", areas.file.c_str()},
                            {"key", key},
                            {"pixels", listJson(areas.legend.classes,
                                                [](const ShownClass& shown) { return qint64{shown.size}; })},
                            {"areas", listJson(areas.legend.areas, areaJson)},
                            {"mse", areas.mse},
                            {"position_dropped", areas.positionDropped},
                            {"thumbnail", QString(areas.thumbnail.toBase64())}};
    appendText(path_, '\n' + QJsonDocument(entry).toJson(QJsonDocument::Compact).toStdString());
}

} // namespace swarmseg
