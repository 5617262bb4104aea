#include "ui/dialogs/manual_window.h"

#include <QDesktopServices>
#include <QDir>
#include <QGridLayout>
#include <QImage>
#include <QLineEdit>
#include <QListWidget>
#include <QListWidgetItem>
#include <QRegularExpression>
#include <QResource>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFrame>
#include <QTextTable>
#include <QTextTableFormat>

namespace swarmseg {
namespace {

QString pageText(const QString& page)
{
    return QString::fromUtf8(QResource(":/docs/" + page).uncompressedData());
}

/// Those that a newcomer needs come first.
QStringList manualPages()
{
    QStringList pages{"getting-started.md", "how-to-compare.md", "how-to-cut-out.md", "how-to-poster.md",
                      "how-to-lesions.md",  "how-to-nuclei.md",  "how-to-bands.md",   "how-to-race.md",
                      "window.md",          "keys.md",           "comparing.md",      "selecting.md",
                      "teaching.md",        "counting.md",       "measuring.md",      "shapes.md",
                      "regions.md",         "features.md",       "projects.md",       "images.md",
                      "results.md",         "algorithms.md",     "studies.md",        "own-optimizer.md"};
    pages += QDir(":/docs").entryList({"*.md"});
    pages.removeDuplicates();
    return pages;
}

/// As links to it are spelled.
QString anchorOf(const QString& heading)
{
    static const QRegularExpression punctuation("[^\\w\\- ]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt sets Markdown very tightly.
void loosen(QTextDocument& document, const QPalette& palette)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 18 : 0);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette.mid());
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }
}

/// Qt would show them at their own size, or shrink them coarsely.
void shrinkPictures(QTextDocument& document, int width, qreal pixelRatio)
{
    for (const QTextFormat& format : document.allFormats()) {
        if (format.isImageFormat()) {
            const QString name = format.toImageFormat().name();
            QImage picture =
                QImage(":/docs/" + name).scaledToWidth(qRound(width * pixelRatio), Qt::SmoothTransformation);
            picture.setDevicePixelRatio(pixelRatio);
            document.addResource(QTextDocument::ImageResource, name, picture);
        }
    }
    document.markContentsDirty(0, document.characterCount());
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), contents_(new QListWidget), text_(new QTextBrowser)
{
    setWindowTitle(tr("Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    contents_->setAccessibleName(tr("Pages"));
    contents_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 28);
    contents_->setSpacing(2);
    contents_->setWordWrap(true);
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const QString& page : manualPages()) {
        (new QListWidgetItem(pageText(page).section('\n', 0, 0).mid(2), contents_))
            ->setData(Qt::UserRole, page);
    }
    text_->setAccessibleName(tr("Text of the page"));
    text_->setOpenLinks(false);
    text_->setSearchPaths({":/docs"});
    text_->document()->setDocumentMargin(16);
    auto* search = new QLineEdit;
    search->setObjectName("find-in-manual");
    search->setPlaceholderText(tr("Find in the manual"));
    search->setAccessibleName(search->placeholderText());
    search->setFixedWidth(contents_->maximumWidth());

    auto* grid = new QGridLayout(this);
    grid->addWidget(search, 0, 0);
    grid->addWidget(contents_, 1, 0);
    grid->addWidget(text_, 0, 1, 2, 1);
    resize(QSize(1000, 700).boundedTo(parent->size()));

    connect(search, &QLineEdit::returnPressed, this, [this, search] { findNext(search->text()); });
    connect(contents_, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { showPage(item->data(Qt::UserRole).toString()); });
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.isRelative() ? showPage(link) : void(QDesktopServices::openUrl(link));
    });
}

void ManualWindow::showPage(const QUrl& link)
{
    const QString page = link.path().isEmpty() ? page_ : link.path();
    const auto row = manualPages().indexOf(page);
    if (row < 0) {
        return;
    }
    page_ = page;
    const QSignalBlocker quiet(contents_);
    contents_->setCurrentRow(static_cast<int>(row));
    text_->setMarkdown(pageText(page));
    loosen(*text_->document(), palette());
    constexpr int margins = 110; // With the scroll bar.
    shrinkPictures(*text_->document(), std::max(300, width() - contents_->maximumWidth() - margins),
                   devicePixelRatioF());
    for (QTextBlock block = text_->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment()) {
            text_->moveCursor(QTextCursor::End); // So that the heading comes to the top, and not the bottom.
            text_->setTextCursor(QTextCursor(block));
        }
    }
}

/// On this page from the last find on, and then on the pages after it.
void ManualWindow::findNext(const QString& words)
{
    const QStringList pages = manualPages();
    for (qsizetype tried = 0; !words.isEmpty() && tried <= pages.size() && !text_->find(words); ++tried) {
        showPage(pages[(pages.indexOf(page_) + 1) % pages.size()]);
    }
}

} // namespace swarmseg
