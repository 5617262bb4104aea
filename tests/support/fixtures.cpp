#include "tests/support/fixtures.h"

#include "core/engine/kernels/label_pixels.h"
#include "core/engine/table/table_data.h"
#include "core/formats/tables/table_reader.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QPainter>
#include <QProcess>
#include <QRegularExpression>
#include <QString>
#include <QTest>
#include <random>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <vector>

namespace swarmseg::test {

QString sourceFile(const QString& relative)
{
    return SWARMSEG_SOURCE_DIR "/" + relative;
}

QString formatFile(const QString& name)
{
    return sourceFile("tests/data/formats/" + name);
}

Photo drawn(int width, int height, const std::function<Color(int, int)>& color,
            const std::function<int(int, int)>& alpha)
{
    Raster<Color> colors(width, height);
    Raster<std::uint8_t> alphas(alpha ? width : 0, alpha ? height : 0);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            colors.row(y)[x] = color(x, y);
            if (alpha) {
                alphas.row(y)[x] = static_cast<std::uint8_t>(alpha(x, y));
            }
        }
    }
    return Photo(std::move(colors), std::move(alphas));
}

Photo landscape(int width, int height, unsigned seed, const std::function<int(int, int)>& alpha)
{
    std::mt19937 random(seed);
    const auto color = [&](int x, int y) {
        const auto wave = [&](double turns) {
            return static_cast<std::uint8_t>(120 + 105 * std::sin(turns) +
                                             static_cast<double>(random() % 20));
        };
        return Color{wave(5.0 * x / width), wave(7.0 * y / height + seed),
                     wave(4.0 * (x + y) / (width + height))};
    };
    return drawn(width, height, color, alpha);
}

Photo mosaic(int k, unsigned seed, double noise)
{
    constexpr int width = 200;
    constexpr int height = 150;
    std::mt19937 random(seed);
    const auto upTo = [&](int limit) { return static_cast<double>(random() % limit); };
    std::vector<std::vector<double>> colors;
    while (std::ssize(colors) < k) {
        const std::vector color{upTo(256), upTo(256), upTo(256)};
        if (std::ranges::all_of(colors,
                                [&](const auto& other) { return distanceBetween(color, other) >= 60; })) {
            colors.push_back(color);
        }
    }
    std::vector<std::array<double, 2>> sites(k);
    const auto patchAt = [&](int x, int y) {
        return std::ranges::min_element(sites, {},
                                        [&](const auto& site) {
                                            return (site[0] - x) * (site[0] - x) +
                                                   (site[1] - y) * (site[1] - y);
                                        }) -
               sites.begin();
    };
    std::vector<int> areas{0};
    while (std::ranges::min(areas) < 0.035 * width * height) {
        std::ranges::generate(sites, [&] { return std::array{upTo(width), upTo(height)}; });
        areas.assign(k, 0);
        for (int i = 0; i < width * height; i += 7) {
            areas[patchAt(i % width, i / width)] += 7;
        }
    }
    const auto flat = [&](int x, int y) {
        Color color{};
        std::copy_n(colors[patchAt(x, y)].begin(), color.size(), color.begin());
        return color;
    };
    return withNoise(drawn(width, height, flat), noise, seed);
}

Photo discsOn(int width, int height, const std::vector<Disc>& discs)
{
    return drawn(width, height, [&](int x, int y) {
        const auto disc = std::ranges::find_if(discs, [&](const Disc& each) { return each.holds(x, y); });
        const auto level = static_cast<std::uint8_t>(disc != discs.end() ? disc->level : 20);
        return Color{level, level, level};
    });
}

void drawDiscs(const QString& file, int small)
{
    std::vector<Disc> discs{{30, 25, 12}, {70, 25, 12}, {120, 25, 12}, {142, 25, 12}};
    for (int index = 0; index < small; ++index) {
        discs.push_back({30.0 + 30 * index, 75, 6});
    }
    const Photo photo = discsOn(200, 100, discs);
    QDir().mkpath(QFileInfo(file).path());
    QImage(photo.colors().row(0)->data(), 200, 100, QImage::Format_RGB888).save(file);
}

void drawLeaf(const QString& file, int lesionRows)
{
    QImage image(200, 100, QImage::Format_RGB32);
    QPainter painter(&image);
    for (const auto& [area, color] : {std::pair(image.rect(), backdrop),
                                      {{50, 20, 50, 60}, litLeaf},
                                      {{100, 20, 50, 60}, shadedLeaf},
                                      {{60, 30, 20, lesionRows}, lesion}}) {
        painter.fillRect(area, QColor(color[0], color[1], color[2]));
    }
    painter.end();
    QDir().mkpath(QFileInfo(file).path());
    image.save(file, "PNG");
}

std::shared_ptr<const TableData> dataset(const QString& name, bool standardize)
{
    return std::make_shared<TableData>(readTable(sourceFile("datasets/" + name + ".csv").toStdString()),
                                       standardize);
}

Run runClusters(const PhotoData& photo, const Clusters& search, const RunControl& control)
{
    return segment(photo, {search}, control);
}

Run runClusters(const TableData& table, const Clusters& search, const RunControl& control)
{
    return search.run(table, control);
}

ProjectPhoto pasted(Photo photo)
{
    return {std::make_shared<const Photo>(std::move(photo))};
}

Clusters colorOnly(int k, const std::string& algorithm)
{
    return {algorithm, k, {.positionWeight = 0}};
}

bool sameLabels(const Partition& first, const Partition& second)
{
    return first.labels.all() == second.labels.all();
}

ClassMap classesWhere(int width, int height, const std::function<int(int x, int y)>& classAt)
{
    const auto labels = std::make_shared<LabelMap>(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            labels->row(y)[x] = static_cast<std::uint8_t>(classAt(x, y));
        }
    }
    return {labels, distinctColors(3)};
}

ClassMap classRow(const std::vector<int>& classes)
{
    auto row = std::make_shared<Raster<std::uint16_t>>(static_cast<int>(classes.size()), 1);
    std::ranges::copy(classes, row->row(0));
    return {row, std::vector<Color>(std::ranges::max(classes))};
}

std::vector<int> patchSizes(const ClassMap& map)
{
    std::vector<ClassId> open = map.all();
    std::vector<int> sizes;
    for (int start = 0; start < std::ssize(open); ++start) {
        const ClassId id = std::exchange(open[start], 0);
        std::vector<int> patch(id != 0 ? 1 : 0, start);
        for (std::size_t next = 0; next < patch.size(); ++next) {
            for (int way = 0; way < 9; ++way) {
                const int x = std::clamp(patch[next] % map.width() + way % 3 - 1, 0, map.width() - 1);
                const int y = std::clamp(patch[next] / map.width() + way / 3 - 1, 0, map.height() - 1);
                if (const int pixel = y * map.width() + x; open[pixel] == id) {
                    open[pixel] = 0;
                    patch.push_back(pixel);
                }
            }
        }
        sizes.insert(sizes.end(), id != 0 ? 1 : 0, static_cast<int>(patch.size()));
    }
    return sizes;
}

Photo withNoise(const Photo& photo, double sigma, unsigned seed)
{
    std::mt19937 random(seed);
    std::normal_distribution<double> grain; // Its own deviation must not be 0.
    return drawn(photo.width(), photo.height(), [&](int x, int y) {
        Color color = photo.colors().row(y)[x];
        std::ranges::transform(color, color.begin(), [&](double value) {
            return std::clamp(std::round(value + sigma * grain(random)), 0.0, 255.0);
        });
        return color;
    });
}

void checkStatistics(const Run& run, const Photo& photo)
{
    const FeatureSpace space = run.findings->features();
    const auto features = PhotoData(photo).features(run.partition.hasRegions() ? space.byColor() : space);
    std::vector<PartSums> plain(run.partition.k());
    for (int y = 0; y < photo.height(); ++y) {
        for (int x = 0; x < photo.width(); ++x) {
            const ClassId id = run.partition.labels.at(x, y);
            QCOMPARE(id != 0, photo.counts(x, y));
            if (id != 0) {
                const Color color = photo.colors().row(y)[x];
                const std::vector<float> point = features->describe(photo, std::array{PixelPlace{x, y}});
                const double distance = distanceBetween(std::vector<double>(point.begin(), point.end()),
                                                        run.partition.parts[id - 1].centre);
                plain[id - 1] += {1, {color[0], color[1], color[2]}, distance, distance * distance};
            }
        }
    }
    for (std::size_t j = 0; j < plain.size(); ++j) {
        const Part& cluster = run.partition.parts[j];
        QCOMPARE_GT(cluster.size, 0);
        QCOMPARE(cluster.size, plain[j].pixels);
        QCOMPARE(cluster.color, meanColor(plain[j].color, plain[j].pixels));
        QCOMPARE_LE(std::abs(cluster.sse - plain[j].squaredDistance), 1e-5 * cluster.sse + 0.1);
        QCOMPARE_LE(std::abs(cluster.distance - plain[j].distance), 1e-5 * cluster.distance + 0.1);
    }
    QVERIFY(std::ranges::is_sorted(run.partition.colors(), {}, [](Color color) { return luminance(color); }));
}

Run runOnThreads(int threads, const Photo& photo, const Settings& settings)
{
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return segment(PhotoData(photo), settings); });
}

QByteArray readAll(const QString& file)
{
    QFile device(file);
    return device.open(QIODevice::ReadOnly) ? device.readAll() : QByteArray();
}

QByteArray readMeasures(const QString& file)
{
    static const QRegularExpression provenance(",(recipe,version|(r[0-9a-f]{10})?," SWARMSEG_VERSION ")\n");
    return QString::fromLatin1(readAll(file)).replace(provenance, "\n").toLatin1();
}

void writeAll(const QString& file, const QByteArray& content)
{
    QFile device(file);
    if (!device.open(QIODevice::WriteOnly) || device.write(content) != content.size()) {
        qFatal("Cannot write %s", qPrintable(file));
    }
}

QString failureOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

QJsonObject CliResult::json() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

CliResult runCli(const QStringList& arguments, const std::function<void(QProcess&)>& prepare)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("QT_QPA_PLATFORM");
    QProcess process;
    process.setProcessEnvironment(environment);
    if (prepare) {
        prepare(process);
    }
    process.start(SWARMSEG_CLI, arguments);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace swarmseg::test
