#include "core/formats/tiff/tiff_pages.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/page_request.h"

#include <QByteArray>
#include <QByteArrayView>
#include <QHash>
#include <QRegularExpression>
#include <QString>
#include <QStringDecoder>
#include <QStringView>
#include <QXmlStreamAttributes>
#include <QXmlStreamReader>
#include <QtEndian>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <utility>

namespace swarmseg {
namespace {

/// The sizes of a microscope's stack, and the order of its planes.
struct Stack {
    std::map<char, int> sizes{{'C', 1}, {'Z', 1}, {'T', 1}};
    std::string order = "CZT"; ///< The first changes fastest.
    std::map<std::array<int, 3>, int> listed =
        {}; ///< The planes of those C, Z and T that the file places itself.

    double planeCount() const { return 1.0 * sizes.at('C') * sizes.at('Z') * sizes.at('T'); }

    int planeOf(int c, int z, int t) const
    {
        const std::map<char, int> place{{'C', c}, {'Z', z}, {'T', t}};
        const int inOrder =
            place.at(order[0]) +
            sizes.at(order[0]) * (place.at(order[1]) + sizes.at(order[1]) * place.at(order[2]));
        return listed.contains({c, z, t}) ? listed.at({c, z, t}) : inOrder;
    }
};

void arrange(TiffPages& file, const Stack& stack)
{
    const std::vector<TiffPages::Page> planes = file.pages;
    const int channels = stack.sizes.at('C');
    const int slices = stack.sizes.at('Z');
    const auto isMissing = [&](const auto& entry) {
        return entry.second < 0 || entry.second >= std::ssize(planes);
    };
    if (stack.planeCount() > static_cast<double>(planes.size()) ||
        std::ranges::any_of(stack.listed, isMissing)) {
        if (file.isOfImageJ && std::ssize(planes) < channels) {
            throw Refusal("it is cut short, or a stack of over 4 GB: only " + std::to_string(planes.size()) +
                          " of its channels can be found");
        }
        if (!file.isOfImageJ || channels == 1) {
            file.notes.emplace_back("The file holds only a part of the stack that it describes.");
            file.channelNames.clear();
            return;
        }
    }
    const int count =
        static_cast<int>(std::min(stack.planeCount(), static_cast<double>(planes.size()))) / channels;
    file.pages.assign(count, {});
    for (int page = 0; page < count; ++page) {
        for (int channel = 0; channel < channels; ++channel) {
            file.pages[page].channels.push_back(
                planes[stack.planeOf(channel, page % slices, page / slices)].channels.front());
        }
    }
    // Further images of an OME file, such as other positions on the slide, follow as pages of their own.
    for (int first = count * channels; first + channels <= std::ssize(planes); first += channels) {
        auto& directories = file.pages.emplace_back().channels;
        std::ranges::transform(std::span(planes).subspan(first, channels), std::back_inserter(directories),
                               [](const TiffPages::Page& plane) { return plane.channels.front(); });
    }
    if (slices == std::ssize(file.pages)) {
        file.pageWord = "slice";
    } else if (stack.sizes.at('T') == std::ssize(file.pages)) {
        file.pageWord = "frame";
    }
}

/// ImageJ keeps a label for each plane in a tag of its own: a header of kinds and counts, then the blocks.
std::vector<std::string> imageJLabels(const TiffFile& tiff)
{
    constexpr std::uint32_t sizesTag = 50838;
    constexpr std::uint32_t blocksTag = 50839;
    const auto sizes = tiff.list<std::uint32_t>(sizesTag);
    const auto data = tiff.list<char>(blocksTag);
    if (sizes.empty() || std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}) > data.size()) {
        return {};
    }
    const bool isBigEndian = TIFFIsBigEndian(tiff.get()) != 0;
    const auto numberAt = [&](std::size_t at) {
        return isBigEndian ? qFromBigEndian<quint32>(&data[at]) : qFromLittleEndian<quint32>(&data[at]);
    };
    constexpr quint32 labelKind = 0x6C61'626C; // "labl"
    std::vector<std::string> labels;
    std::size_t block = 1;
    std::size_t offset = sizes.front();
    for (std::size_t entry = 4; entry + 8 <= sizes.front(); entry += 8) {
        for (quint32 left = numberAt(entry + 4); left > 0 && block < sizes.size();
             --left, offset += sizes[block++]) {
            if (numberAt(entry) == labelKind) {
                QStringDecoder decoder(isBigEndian ? QStringDecoder::Utf16BE : QStringDecoder::Utf16LE);
                labels.push_back(QString(decoder(QByteArrayView(data.data() + offset, sizes[block])))
                                     .section('\n', 0, 0)
                                     .toStdString());
            }
        }
    }
    return labels;
}

void readImageJ(TiffPages& file, const TiffFile& tiff, const QString& description)
{
    QHash<QString, QString> values;
    for (const QString& line : description.split('\n')) {
        values[line.section('=', 0, 0)] = line.section('=', 1).trimmed();
    }
    file.isOfImageJ = true;
    file.isShiftedSigned = values["c0"].toDouble() == -32'768 && values["c1"].toDouble() == 1;
    static const QRegularExpression micrometres(R"(^(um|.m\b(?<![a-z]m)|\\u00B5m|microns?|micromet..s?)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    const QString unit =
        values["unit"].contains(micrometres) ? "µm" : values["unit"].simplified().remove(' ');
    if (!unit.isEmpty() && !unit.startsWith("pixel")) {
        file.calibration = resolutionOf(tiff, unit.toStdString());
    }
    const auto sizeOf = [&](const char* key) { return std::max(1, values[key].toInt()); };
    // The channels of an RGB image are its samples.
    const int channels = tiff.samples() == 1 ? sizeOf("channels") : 1;
    if (channels > 1) {
        file.channelNames = imageJLabels(tiff);
        file.channelNames.resize(std::min<std::size_t>(file.channelNames.size(), channels));
    }
    arrange(file, {{{'C', channels}, {'Z', sizeOf("slices")}, {'T', sizeOf("frames")}}});
}

std::optional<PixelDensity> omeCalibration(const QXmlStreamAttributes& pixels)
{
    static const QHash<QStringView, double> micrometresIn{{u"", 1},     {u"µm", 1},   {u"μm", 1},
                                                          {u"um", 1},   {u"Å", 1e-4}, {u"nm", 1e-3},
                                                          {u"mm", 1e3}, {u"cm", 1e4}, {u"m", 1e6}};
    const auto sizeOf = [&](const QString& key) {
        return pixels.value(key).toDouble() * micrometresIn.value(pixels.value(key + "Unit"));
    };
    const double across = sizeOf("PhysicalSizeX");
    const double down = pixels.hasAttribute("PhysicalSizeY") ? sizeOf("PhysicalSizeY") : across;
    return std::isnormal(across * down) && across > 0 && down > 0
               ? std::optional(PixelDensity{1 / across, 1 / down, "µm"})
               : std::nullopt;
}

/// Of the first image that it describes.
void readOme(TiffPages& file, const TiffFile& tiff, const std::string& description)
{
    Stack stack;
    QXmlStreamReader xml(QByteArray::fromStdString(description));
    while (!xml.atEnd() && !(xml.isEndElement() && xml.name() == u"Pixels")) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        const QXmlStreamAttributes attributes = xml.attributes();
        const auto number = [&](const QString& key) { return attributes.value(key).toInt(); };
        if (xml.name() == u"Pixels") {
            stack.sizes = {{'C', std::max(1, number("SizeC") / tiff.samples())},
                           {'Z', std::max(1, number("SizeZ"))},
                           {'T', std::max(1, number("SizeT"))}};
            const std::string order = attributes.value("DimensionOrder").right(3).toString().toStdString();
            stack.order = std::ranges::is_permutation(order, stack.order) ? order : stack.order;
            file.calibration = omeCalibration(attributes);
        } else if (xml.name() == u"Channel" && tiff.samples() == 1) {
            file.channelNames.push_back(attributes.value("Name").toString().toStdString());
        } else if (xml.name() == u"TiffData" && attributes.hasAttribute("IFD")) {
            stack.listed[{number("FirstC"), number("FirstZ"), number("FirstT")}] = number("IFD");
        }
    }
    arrange(file, stack);
}

} // namespace

TiffPages pagesOf(const OpenFile& file)
{
    TiffPages found;
    const TiffFile first(file);
    TiffFile tiff(file);
    std::pair<int, int> pageSize;
    for (int directory = 0; directory == 0 || tiff.next(); ++directory) {
        const auto kind = tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
        const std::pair size(tiff.width(), tiff.height());
        if ((kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
            found.pages.push_back({{directory}});
            pageSize = size;
        } else if ((kind & FILETYPE_MASK) != 0 && size == pageSize) {
            found.pages.back().mask = directory;
        }
    }
    if (found.pages.empty()) {
        throw Refusal(
            "it holds only a preview where its picture should be, as camera raw does. Develop it first");
    }
    const std::string description = first.text(TIFFTAG_IMAGEDESCRIPTION);
    if (description.starts_with("ImageJ=")) {
        readImageJ(found, first, QString::fromStdString(description));
    } else if (description.contains("<OME")) {
        readOme(found, first, description);
    }
    return found;
}

std::optional<PixelDensity> resolutionOf(const TiffFile& tiff, const std::string& unit, double factor)
{
    const auto across = tiff.field<float>(TIFFTAG_XRESOLUTION);
    const auto down = tiff.field<float>(TIFFTAG_YRESOLUTION, across);
    const bool isUsable = across > 0 && down > 0 && std::isfinite(across * down);
    return isUsable ? std::optional(PixelDensity{factor * across, factor * down, unit}) : std::nullopt;
}

} // namespace swarmseg
