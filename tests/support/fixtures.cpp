#include "tests/support/fixtures.h"

#include "core/segmentation/table_data.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QPainter>
#include <QProcess>
#include <random>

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
    std::normal_distribution<double> grain(0, noise);
    return drawn(width, height, [&](int x, int y) {
        Color color{};
        std::ranges::transform(colors[patchAt(x, y)], color.begin(), [&](double value) {
            return std::clamp(std::round(value + grain(random)), 0.0, 255.0);
        });
        return color;
    });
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

std::shared_ptr<const Dataset> dataset(const QString& name, bool standardize)
{
    return readDataset(sourceFile("datasets/" + name + ".csv").toStdString(), {.standardize = standardize});
}

Settings colorOnly(int k, const std::string& algorithm)
{
    return {algorithm, k, {.positionWeight = 0}};
}

bool sameLabels(const Segmentation& first, const Segmentation& second)
{
    return std::ranges::equal(first.labels->pixels(), second.labels->pixels());
}

ClassMap classRow(const std::vector<int>& classes)
{
    auto row = std::make_shared<Raster<std::uint16_t>>(static_cast<int>(classes.size()), 1);
    std::ranges::copy(classes, row->row(0));
    return {row, std::vector<Color>(std::ranges::max(classes))};
}

QByteArray readAll(const QString& file)
{
    QFile device(file);
    return device.open(QIODevice::ReadOnly) ? device.readAll() : QByteArray();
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

CliResult runCli(const QStringList& arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("QT_QPA_PLATFORM");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(SWARMSEG_CLI, arguments);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace swarmseg::test
