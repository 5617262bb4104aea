#include "tests/support/fixtures.h"

#include <QFile>
#include <QJsonDocument>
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
