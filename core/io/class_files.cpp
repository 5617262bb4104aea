#include "core/io/class_files.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/comparison/naming.h"
#include "core/io/csv_writer.h"
#include "core/io/pictures.h"
#include "core/io/png_writer.h"
#include "core/io/settings_json.h"
#include "core/table/text_file.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <tbb/parallel_for_each.h>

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

std::string slugOfClass(const Legend& legend, ClassId id)
{
    const std::string slug =
        slugOf(QString::fromStdString(legend.classes[id - 1].style.name).left(40).toStdString());
    return std::to_string(id) + (slug.empty() ? "" : "-" + slug);
}

QImage swatchesOf(const Legend& legend, const std::vector<ClassId>& ids)
{
    constexpr int side = 128;
    constexpr int inRow = 16;
    const int count = std::max(1, static_cast<int>(ids.size()));
    QImage image(std::min(count, inRow), (count + inRow - 1) / inRow, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    for (int place = 0; place < std::ssize(ids); ++place) {
        const Color color = legend.classes[ids[place] - 1].color;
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
        if (colors.empty() || colors.size() > maxClasses) {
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
    const std::vector<ClassId> ids = legend.keptClasses();
    std::string gimp = "GIMP Palette\nName: SwarmSeg\n#\n";
    std::string css = ":root {\n";
    QJsonArray json;
    for (const ClassId id : ids) {
        const ShownClass& shown = legend.classes[id - 1];
        const QString name = QString::fromStdString(legend.nameOf(id));
        gimp += QString::asprintf("%3d %3d %3d\t", shown.color[0], shown.color[1], shown.color[2])
                    .append(name.simplified())
                    .append('\n')
                    .toStdString();
        css += "  --class-" + slugOfClass(legend, id) + ": " + toHex(shown.color) + ";\n";
        json.append(QJsonObject{{"id", id},
                                {"name", name},
                                {"color", toHex(shown.color).c_str()},
                                {"share", legend.share(shown)}});
    }
    const std::map<std::string, std::string> texts{
        {"gpl", gimp}, {"css", css + "}\n"}, {"json", toText({{"colors", json}})}};
    const auto text = texts.find(lowerCaseExtension(file));
    text != texts.end() ? writeText(file, text->second) : writeImage(file, swatchesOf(legend, ids));
}

void writeClassPictures(const Path& folder, ClassPicture kind, const Scene& scene, const Legend& legend,
                        const std::vector<Path>& inputs, const std::stop_token& cancel)
{
    const std::vector<ClassId> ids = legend.keptClasses();
    const auto fileOf = [&](ClassId id) {
        return folder /
               (slugOfClass(legend, id) + (kind == ClassPicture::Mask ? "-mask.png" : "-cutout.png"));
    };
    std::vector<Path> files(ids.size());
    std::ranges::transform(ids, files.begin(), fileOf);
    checkOutputs(files, inputs);
    createFolder(folder);
    tbb::parallel_for_each(ids,
                           [&](ClassId id) { writeClassPicture(fileOf(id), kind, scene, {id}, cancel); });
}

void writeClassPicture(const Path& file, ClassPicture kind, const Scene& scene,
                       const std::vector<ClassId>& chosen, const std::stop_token& cancel)
{
    if (kind == ClassPicture::CutOut || !scene.classes) {
        writePicture(
            file, {.photo = scene.photo, .classes = scene.classes, .view = View::OneClass, .chosen = chosen},
            cancel);
        return;
    }
    checkLabelsName(file);
    std::vector<ClassId> inside(scene.classes->classCount() + 1);
    for (const ClassId id : chosen) {
        inside[id] = 1;
    }
    const ClassMap mask = scene.classes->regrouped(inside, {{255, 255, 255}});
    writeFile(file, [&](QIODevice& device) { writeClassPng(device, mask, false, cancel); });
}

std::string classesCsv(const Legend& legend, const std::optional<Scale>& scale)
{
    CsvWriter csv;
    csv.texts(areaColumns);
    if (legend.ofRegions) {
        csv.texts(std::array{"x", "y", "left", "top", "width", "height"});
    }
    csv.endRow();
    for (const ClassId id : legend.keptClasses()) {
        addAreaCells(csv, legend, id, scale);
        if (const auto& footprint = legend.classes[id - 1].footprint) {
            csv.number(std::round(100 * footprint->place(0)) / 100)
                .number(std::round(100 * footprint->place(1)) / 100);
            csv.number(footprint->lowest[0])
                .number(footprint->lowest[1])
                .number(footprint->extent(0))
                .number(footprint->extent(1));
        }
        csv.endRow();
    }
    return csv.file();
}

void addAreaCells(CsvWriter& csv, const Legend& legend, ClassId id, const std::optional<Scale>& scale)
{
    const ShownClass& shown = legend.classes[id - 1];
    csv.number(id).text(legend.nameOf(id)).number(static_cast<double>(shown.size));
    csv.number(std::round(1e10 * legend.share(shown)) / 1e8).number(static_cast<double>(legend.keptSize()));
    csv.number(scale ? std::optional(scale->areaOf(shown.size)) : std::nullopt)
        .text(scale ? scale->unit + "^2" : "");
    csv.text(toHex(shown.color));
}

} // namespace swarmseg
