#include "ui/commands/class_commands.h"

#include "ui/canvas/pane_grid.h"
#include "ui/pages/segment_page.h"
#include "ui/panels/class_panel.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>

namespace swarmseg {

ClassCommands::ClassCommands(Document& document, Editor& editor, ViewState& view, SegmentPage& page,
                             QWidget* window)
    : QObject(window),
      document_(document),
      editor_(editor),
      view_(view),
      window_(window),
      picker_(new Picker(page.panes().camera(), &page.panes()))
{
    addEdits();
    addTools();
    page.classes().addCommands(edits_, edits_.mid(0, 4) + tools_.mid(0, 3));
    connect(picker_, &Picker::pixelPicked, &editor_, &Editor::pin);
    connect(picker_, &Picker::outlinePicked, this,
            [this](const QPolygonF& outline) { editor_.setArea(outline); });
    connect(&document_, &Document::opened, picker_, [this] { picker_->takeUp(Picker::Tool::None); });
    connect(&document_.runs(), &RunList::changed, this, &ClassCommands::refresh);
    connect(&view_, &ViewState::changed, this, &ClassCommands::refresh);
    refresh();
}

void ClassCommands::addTo(QMenu& menu)
{
    menu.addActions(edits_);
    menu.addSeparator();
    menu.addActions({tools_[0], findChild<QAction*>("unpin")});
    menu.addSeparator();
    menu.addActions(tools_.mid(1, 4));
    menu.addSeparator();
    menu.addAction(findChild<QAction*>("scale"));
}

void ClassCommands::addEdits()
{
    edits_ = {
        makeAction(this, "rename", Icon::Yes, tr("&Name…"), tr("F2"),
                   [this] {
                       askForText(tr("Name the class"), tr("Name:"), toQString(firstChosen().style.name),
                                  [this](const QString& name) {
                                      restyle(tr("name the class"), [&](ClassStyle& style) {
                                          style.name = name.trimmed().toStdString();
                                      });
                                  });
                   }),
        makeAction(this, "paint", Icon::Yes, tr("Re&colour…"), {}, [this] { askForColor(); }),
        makeAction(
            this, "merge", Icon::Yes, tr("&Merge"), tr("Ctrl+M"),
            [this] { regroup(tr("merge the classes"), [&](Legend& legend) { legend.merge(chosen()); }); }),
        makeAction(this, "hide", Icon::Yes, tr("&Leave Out"), tr("Del"),
                   [this](bool out) {
                       restyle(out ? tr("leave the class out") : tr("count the class"),
                               [&](ClassStyle& style) { style.leftOut = out; });
                   }),
        makeAction(
            this, "reset-class", Icon::No, tr("&Split and Reset"), {},
            [this] { regroup(tr("reset the class"), [&](Legend& legend) { legend.reset(chosen()); }); }),
        makeAction(this, "copy-hex", Icon::No, tr("Copy &Hex Value"), tr("Ctrl+H"),
                   [this] { QGuiApplication::clipboard()->setText(toQString(toHex(firstChosen().color))); })};
    explained(edits_[0], tr("Name the chosen class"));
    explained(edits_[1], tr("Recolour the chosen classes"));
    explained(
        edits_[2],
        tr("Merge the chosen classes. Shift-click the picture or Ctrl-click the list to choose several"));
    explained(edits_[3], tr("Leave the chosen classes out of the picture and the shares, as a backdrop"))
        ->setCheckable(true);
}

void ClassCommands::addTools()
{
    tools_ = {
        newTool(Picker::Tool::Eyedropper, "eyedropper", tr("&Pin a Colour"), tr("Ctrl+I"),
                tr("Click a colour in the photo to give it a class of its own")),
        newTool(Picker::Tool::Rectangle, "rectangle", tr("Count Only a &Rectangle"), {},
                tr("Drag a rectangle around what is to count")),
        newTool(Picker::Tool::Polygon, "polygon", tr("Count Only a Pol&ygon"), {},
                tr("Click the corners around what is to count; a double click or Enter ends")),
        makeAction(this, "mask-file", Icon::No, tr("Count Only a Mask &File…"), {},
                   [this] {
                       askToOpen(window_, tr("Open a mask"), {dataFilter()},
                                 [this](const QString& file) { editor_.setArea(toPath(file)); });
                   }),
        makeAction(this, "whole-photo", Icon::No, tr("Count the &Whole Photo"), {},
                   [this] { editor_.setArea(QPolygonF()); }),
        makeAction(this, "unpin", Icon::No, tr("&Unpin All Colours"), {}, [this] { editor_.unpinAll(); }),
        makeAction(this, "scale", Icon::No, tr("Sc&ale…"), {}, [this] { askForScale(); })};
}

QAction* ClassCommands::newTool(Picker::Tool tool, const QString& name, const QString& text,
                                const QString& key, const QString& help)
{
    QAction* action = makeAction(this, name, Icon::Yes, text, key, [=, this](bool on) {
        picker_->takeUp(on ? tool : Picker::Tool::None);
        Q_EMIT hint(on ? tr("%1. Esc gives up.").arg(help) : QString());
    });
    action->setCheckable(true);
    connect(picker_, &Picker::toolChanged, action, [=, this] {
        action->setChecked(picker_->tool() == tool);
        Q_EMIT hint({});
    });
    return explained(action, help);
}

std::vector<ClassId> ClassCommands::chosen() const
{
    return editor_.hasResult() ? document_.runs().selected()->legend.among(view_->options.chosen)
                               : std::vector<ClassId>();
}

const ShownClass& ClassCommands::firstChosen() const
{
    return document_.runs().selected()->legend.classes[chosen().front() - 1];
}

void ClassCommands::restyle(const QString& what, const std::function<void(ClassStyle&)>& change)
{
    editor_.editClasses(what, [&](Legend& legend) {
        for (const ClassId id : chosen()) {
            change(legend.classes[id - 1].style);
        }
    });
}

void ClassCommands::regroup(const QString& what, const std::function<void(Legend&)>& change)
{
    const ClassId first = std::ranges::min(chosen());
    editor_.editClasses(what, change);
    view_.update([&](ViewState::Values& values) { values.options.chosen = {first}; });
}

void ClassCommands::askForText(const QString& title, const QString& label, const QString& text,
                               const std::function<void(const QString&)>& use)
{
    auto* dialog = new QInputDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(text);
    connect(dialog, &QInputDialog::textValueSelected, this, use);
    dialog->open();
}

void ClassCommands::askForColor()
{
    auto* dialog = new QColorDialog(toQColor(firstChosen().color), window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& color) {
        restyle(tr("recolour the class"),
                [&](ClassStyle& style) { style.color = fromHex(color.name().toStdString()); });
    });
    dialog->open();
}

void ClassCommands::askForScale()
{
    const auto& scale = document_.runs().comparison().scale;
    askForText(tr("Scale"), tr("Pixels for each unit, such as 12.5/mm; empty for none:"),
               scale ? toQString(toText(scale->pixelsPerUnit) + "/" + scale->unit) : QString(),
               [this](const QString& text) {
                   try {
                       editor_.setScale(text.trimmed().isEmpty()
                                            ? std::nullopt
                                            : std::optional(Scale::parse(text.toStdString())));
                   } catch (const InvalidSetting& invalid) {
                       Q_EMIT editor_.failed(invalid.what());
                   }
               });
}

void ClassCommands::refresh()
{
    const std::size_t count = chosen().size();
    for (QAction* action : std::as_const(edits_)) {
        action->setEnabled(count >= (action->objectName() == "merge" ? 2 : 1) &&
                           (editor_.canEdit() || action->objectName() == "copy-hex"));
    }
    findChild<QAction*>("hide")->setChecked(count > 0 && firstChosen().style.leftOut);
    const bool isPhoto = document_.data() != nullptr && document_.data()->isPhoto();
    for (QAction* action : std::as_const(tools_)) {
        action->setEnabled(isPhoto);
    }
    findChild<QAction*>("whole-photo")->setEnabled(isPhoto && document_.data()->picture()->isMasked());
    findChild<QAction*>("unpin")->setEnabled(isPhoto && !document_.settings().pins.empty());
}

} // namespace swarmseg
