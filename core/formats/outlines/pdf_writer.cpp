// After ISO 32000-1. QPdfWriter cannot write layers, which the standard calls optional content groups.
#include "core/engine/base/numbers.h"
#include "core/formats/outlines/poster.h"

#include <QByteArray>
#include <format>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// The objects of a PDF, which refer to each other by number.
class PdfObjects {
public:
    /// Gives the reference to it.
    std::string add(std::string body)
    {
        bodies_.push_back(std::move(body));
        return referenceTo(0);
    }

    /// To the object that is that many after the last one.
    std::string referenceTo(std::size_t ahead) const { return std::format("{} 0 R", bodies_.size() + ahead); }

    void write(QIODevice& device, const std::string& trailer) const
    {
        const std::string_view header = "%PDF-1.6\n%\xE2\xE3\xCF\xD3\n";
        put(device, header);
        std::size_t offset = header.size();
        std::string table = std::format("xref\n0 {}\n0000000000 65535 f \n", bodies_.size() + 1);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const std::string object = std::format("{} 0 obj\n{}\nendobj\n", index + 1, bodies_[index]);
            table += std::format("{:010} 00000 n \n", std::exchange(offset, offset + object.size()));
            put(device, object);
        }
        put(device, std::format("{}trailer\n<< /Size {} {} >>\nstartxref\n{}\n%%EOF\n", table,
                                bodies_.size() + 1, trailer, offset));
    }

private:
    std::vector<std::string> bodies_;
};

std::string pdfStreamOf(const std::string& content)
{
    // Qt puts the length in four bytes before the zlib stream.
    const std::string packed =
        qCompress(QByteArray::fromStdString(content + '\n'), 1).sliced(4).toStdString();
    return std::format("<< /Length {} /Filter /FlateDecode >>\nstream\n{}\nendstream", packed.size(), packed);
}

/// As UTF-16 in hexadecimal, which needs no escapes.
std::string pdfTextOf(const std::string& text)
{
    std::string digits = "<FEFF";
    for (const QChar unit : printableText(text)) {
        digits += std::format("{:04X}", static_cast<unsigned>(unit.unicode()));
    }
    return digits + ">";
}

/// Some readers round down, so each value lies a little above its level.
std::string pdfColorOf(Color color)
{
    const auto share = [](int level) { return std::min(1.0, (level + 0.1) / 255); };
    return std::format("{:.5f} {:.5f} {:.5f}", share(color[0]), share(color[1]), share(color[2]));
}

std::string pdfPathOf(const std::vector<CurvePath>& parts)
{
    std::string text;
    for (const CurvePath& part : parts) {
        part.forEachStep([&](CurvePath::Verb verb, std::span<const CurvePath::Point> points) {
            for (const std::int64_t coordinate : points | std::views::join) {
                appendNumber(text, coordinate);
                text += ' ';
            }
            text += std::array{"m\n", "l\n", "c\n"}[std::to_underlying(verb)];
        });
    }
    return text;
}

/// The streams of a page are read as one, so that of a shape can stand there twice.
class PdfPage {
public:
    explicit PdfPage(PdfObjects& objects) : objects_(objects) {}

    void addOperators(const std::string& operators) { pending_ += operators + '\n'; }
    void addStream(const std::string& reference) { contents_ = contents() + reference + ' '; }
    void beginLayer(const std::string& name)
    {
        const std::string group = objects_.add("<< /Type /OCG /Name " + pdfTextOf(name) + " >>");
        groups_ += group + ' ';
        properties_ += std::format("/L{} {} ", ++layerCount_, group);
        addOperators(std::format("/OC /L{} BDC", layerCount_));
    }

    std::string contents()
    {
        return std::move(contents_) + objects_.add(pdfStreamOf(std::exchange(pending_, {}))) + ' ';
    }
    const std::string& groups() const { return groups_; }
    const std::string& properties() const { return properties_; }

private:
    PdfObjects& objects_;
    std::string pending_;
    std::string contents_;
    std::string groups_;
    std::string properties_;
    int layerCount_ = 0;
};

} // namespace

void writePdf(QIODevice& device, const Poster& poster)
{
    std::vector<std::string> shapes(poster.curves.size());
    tbb::parallel_for(std::size_t{0}, shapes.size(),
                      [&](std::size_t id) { shapes[id] = pdfStreamOf(pdfPathOf(poster.curves[id])); });
    PdfObjects objects;
    for (std::string& shape : shapes) {
        shape = objects.add(std::move(shape));
    }

    constexpr double longestSide = 14'400; // A larger page needs a larger unit than the point.
    const auto [across, down] = poster.sizeInInches();
    const double unit = std::ceil(72 * std::max(across, down) / longestSide);
    const double width = 72 * across / unit;
    const double height = 72 * down / unit;
    const std::int64_t right = std::int64_t{poster.width} * CurvePath::stepsPerPixel;
    const std::int64_t bottom = std::int64_t{poster.height} * CurvePath::stepsPerPixel;
    PdfPage page(objects);
    page.addOperators(std::format("{:.10f} 0 0 {:.10f} 0 {:.4f} cm", width / static_cast<double>(right),
                                  -height / static_cast<double>(bottom), height));
    if (poster.layers.size() > 1) {
        page.beginLayer(Poster::underlayName);
        page.addOperators(std::format("q 0 0 {} {} re", right, bottom));
        page.addStream(shapes.front());
        page.addOperators(std::format("W* n {} rg 0 0 {} {} re f {} w 2 j",
                                      pdfColorOf(poster.underlayColor()), right, bottom,
                                      poster.underlayStroke()));
        for (const ShownClass& layer : poster.layers) {
            page.addOperators(pdfColorOf(layer.color) + " RG");
            page.addStream(shapes[layer.id]);
            page.addOperators("S");
        }
        page.addOperators("Q EMC");
    }
    for (const ShownClass& layer : poster.layers) {
        page.beginLayer(layer.name());
        page.addOperators(pdfColorOf(layer.color) + " rg");
        page.addStream(shapes[layer.id]);
        page.addOperators("f* EMC");
    }

    const std::string contents = page.contents();
    const std::string tree =
        objects.add("<< /Type /Pages /Count 1 /Kids [" + objects.referenceTo(2) + "] >>");
    objects.add(std::format("<< /Type /Page /Parent {} /MediaBox [0 0 {:.4f} {:.4f}] /UserUnit {} /Contents "
                            "[{}] /Resources << /Properties << {}>> >> >>",
                            tree, width, height, unit, contents, page.properties()));
    const std::string catalog = objects.add(
        std::format("<< /Type /Catalog /Pages {0} /OCProperties << /OCGs [{1}] /D << /Order [{1}] >> >> >>",
                    tree, page.groups()));
    const std::string info = objects.add("<< /Creator " + pdfTextOf(poster.provenance.text()) + " >>");
    objects.write(device, std::format("/Root {} /Info {}", catalog, info));
}

} // namespace swarmseg
