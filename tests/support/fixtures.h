#pragma once

#include "core/engine/methods/run.h"
#include "core/engine/partition/photo_data.h"
#include "core/engine/table/table_data.h"
#include "core/workflows/project/subject.h"

#include <QJsonObject>
#include <QStringList>
#include <memory>
#include <string>

class QProcess;

namespace swarmseg::test {

/// A path below the root of the project.
QString sourceFile(const QString& relative);
QString formatFile(const QString& name);

Photo drawn(int width, int height, const std::function<Color(int x, int y)>& color,
            const std::function<int(int x, int y)>& alpha = {});

/// Smooth ramps under some noise: flat enough for pruning to matter, busy enough for many classes.
Photo landscape(int width, int height, unsigned seed = 1, const std::function<int(int x, int y)>& alpha = {});

/// k patches of at least 3.5% each, in flat colours at least 60 apart, under Gaussian noise.
Photo mosaic(int k, unsigned seed, double noise = 8);

constexpr Color backdrop{240, 240, 236};
constexpr Color litLeaf{70, 170, 60};
constexpr Color shadedLeaf{30, 100, 35};
constexpr Color lesion{110, 50, 20};

/// Writes a 200 x 100 PNG: a backdrop around a leaf of 100 x 60, half in shade, of which `lesionRows` rows of
/// 20 pixels are a lesion.
void drawLeaf(const QString& file, int lesionRows);

struct Disc {
    double x;
    double y;
    double radius;
    int level = 200;

    bool holds(int column, int row) const { return std::hypot(column + 0.5 - x, row + 0.5 - y) <= radius; }
};

/// Grey discs on a backdrop of level 20.
Photo discsOn(int width, int height, const std::vector<Disc>& discs);
/// Writes a 200 x 100 PNG: four discs of radius 12 at y = 25, of which the last two touch, and `small` of
/// radius 6 at y = 75.
void drawDiscs(const QString& file, int small);

/// A file of datasets/, without its ending.
std::shared_ptr<const TableData> dataset(const QString& name, bool standardize = false);

Clusters colorOnly(int k, const std::string& algorithm = Clusters().algorithm);
Run runClusters(const PhotoData& photo, const Clusters& search, const RunControl& control = {});
Run runClusters(const TableData& table, const Clusters& search, const RunControl& control = {});
/// As if it had been pasted.
ProjectPhoto pasted(Photo photo);

bool sameLabels(const Partition& first, const Partition& second);

/// Of up to three classes.
ClassMap classesWhere(int width, int height, const std::function<int(int x, int y)>& classAt);
/// A class map of one row.
ClassMap classRow(const std::vector<int>& classes);
/// The size of each patch of one class, by a plain flood fill over eight neighbours.
std::vector<int> patchSizes(const ClassMap& map);
Photo withNoise(const Photo& photo, double sigma, unsigned seed = 1);
/// Fails the test unless the run's sizes, colours and distances are those of its labels, by a plain loop.
void checkStatistics(const Run& run, const Photo& photo);
Run runOnThreads(int threads, const Photo& photo, const Settings& settings);

QByteArray readAll(const QString& file);
/// A table of classes or areas, without its last two columns, which must be the recipe and the version.
QByteArray readMeasures(const QString& file);
void writeAll(const QString& file, const QByteArray& content);

/// The message of what `action` throws; empty if it throws nothing.
QString failureOf(const std::function<void()>& action);

struct CliResult {
    int status;
    QString out;
    QString err;

    QJsonObject json() const;
};

/// Runs the real command line, with no display. `prepare` may change the process before it starts.
CliResult runCli(const QStringList& arguments, const std::function<void(QProcess&)>& prepare = {});

} // namespace swarmseg::test
