
#include "core/formats/classes/palette_file.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/classes/class_pictures.h"
#include "core/formats/files/json.h"
#include "core/formats/files/text_file.h"
#include "core/formats/images/pictures.h"
#include "core/formats/tables/csv_writer.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace swarmseg {
namespace {

/// None for a line that holds no colour by design.
std::optional<ClassStyle> readColorLine(const QString& line, bool isGimp, qsizetype number)
{
    static const QRegularExpression gimp(R"(^(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s+(.*))?$)");
    static const QRegularExpression hex(
        R"re(^"?(?:#|0x)?([0-9a-f]{6}|(?<=#)[0-9a-f]{3})"?(?:[\s,;]+"?(.*?)"?)?$)re",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression remark(R"(^($|#$|#\s|//|;|GIMP Palette|Name:|Columns:))");
    const auto match = (isGimp ? gimp : hex).match(line);
    std::optional<Color> color = fromHex("#" + match.captured(1).toStdString());
    if (isGimp) {
        const QColor rgb =
            match.hasMatch() && std::max({match.captured(1).toInt(), match.captured(2).toInt(),
                                          match.captured(3).toInt()}) <= 255
                ? QColor(match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt())
                : QColor();
        color = rgb.isValid() ? fromHex(rgb.name().toStdString()) : std::nullopt;
    }
    const QString name = match.captured(isGimp ? 4 : 2);
    if (color && (isGimp || !name.startsWith('#'))) { // Else a second colour would pass for a name.
        return ClassStyle{name == "Untitled" ? "" : name.toStdString(), color};
    }
    if (line.contains(remark) || (isGimp && line.startsWith('#'))) {
        return std::nullopt;
    }
    throw Refusal("line " + std::to_string(number) + " holds " + inQuotes(line.left(40).toStdString()) +
                  ", which is not one colour such as " + (isGimp ? "160 192 64" : "#a0c040"));
}

QImage swatchesOf(const std::vector<ShownClass>& classes)
{
    constexpr int side = 128;
    constexpr int inRow = 16;
    const int count = std::max(1, static_cast<int>(classes.size()));
    QImage image(std::min(count, inRow), (count + inRow - 1) / inRow, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    for (int place = 0; place < std::ssize(classes); ++place) {
        const Color color = classes[place].color;
        image.setPixel(place % inRow, place / inRow, qRgb(color[0], color[1], color[2]));
    }
    return image.scaled(side * image.size());
}

} // namespace

std::vector<ClassStyle> readPalette(const Path& file)
{
    try {
        const QStringList lines =
            QString::fromStdString(readTextFile(file)).trimmed().split(QRegularExpression(R"(\R)"));
        std::vector<ClassStyle> colors;
        for (qsizetype index = 0; index < lines.size(); ++index) {
            if (const auto style = readColorLine(lines[index].trimmed(),
                                                 lines.front().startsWith("GIMP Palette"), index + 1)) {
                colors.push_back(*style);
            }
        }
        if (colors.empty() || colors.size() > maxClusters) {
            throw Refusal("it has " + std::to_string(colors.size()) +
                          " colours, and a palette needs 1 to 255");
        }
        return colors;
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    }
}

void checkPaletteName(const Path& file)
{
    if (!QStringList{"gpl", "css", "json", "png"}.contains(lowerCaseExtension(file).c_str())) {
        throw InvalidSetting("The name of a palette must end in .gpl, .css, .json or .png, but " +
                             inQuotes(file.string()) + " does not.");
    }
}

void writePalette(const Path& file, const Legend& legend)
{
    checkPaletteName(file);
    const std::vector<ShownClass> classes = legend.counted();
    std::string gimp = "GIMP Palette\nName: SwarmSeg\n#\n";
    std::string css = ":root {\n";
    QJsonArray json;
    for (const ShownClass& shown : classes) {
        const QString name = QString::fromStdString(shown.name());
        gimp += QString::asprintf("%3d %3d %3d\t", shown.color[0], shown.color[1], shown.color[2])
                    .append(name.simplified())
                    .append('\n')
                    .toStdString();
        css += "  --class-" + slugOfClass(shown) + ": " + toHex(shown.color) + ";\n";
        json.append(QJsonObject{{"id", shown.id},
                                {"name", name},
                                {"color", toHex(shown.color).c_str()},
                                {"share", legend.share(shown)}});
    }
    const std::map<std::string, std::string> texts{
        {"gpl", gimp}, {"css", css + "}\n"}, {"json", toText({{"colors", json}})}};
    const auto text = texts.find(lowerCaseExtension(file));
    text != texts.end() ? writeText(file, text->second) : writeImage(file, swatchesOf(classes));
}

} // namespace swarmseg
