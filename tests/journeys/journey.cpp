#include "tests/journeys/journey.h"

#include "tests/support/patience.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QRadioButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QThreadPool>

namespace cohortex::test {
namespace {

void demand(bool condition, const QString& problem) {
    if (!condition) {
        throw std::runtime_error(problem.toStdString());
    }
}

void clickOn(QWidget* widget, const QPoint& point) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, point);
    QApplication::processEvents();
}

QRect itemArea(QAbstractItemView& view, int row, int column) {
    const QModelIndex index = view.model()->index(row, column);
    demand(index.isValid(), QStringLiteral("%1 has no row %2").arg(view.objectName()).arg(row));
    view.scrollTo(index);
    return view.visualRect(index).intersected(view.viewport()->rect());
}

}  // namespace

Journey::Journey(const QSize& size) {
    window.resize(size);
    window.show();
    demand(QTest::qWaitForWindowExposed(&window, kPatienceMilliseconds), "The window did not appear");
}

QWidget& Journey::usable(const QString& name) {
    QApplication::processEvents();
    QWidget& widget = find(name);
    demand(widget.isVisible() && widget.isEnabled(), name + " is hidden or disabled");
    for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent)) {
            area->ensureWidgetVisible(&widget);
        }
    }
    return widget;
}

QString Journey::text(const QString& name) {
    const QWidget& widget = find(name);
    if (const auto* banner = dynamic_cast<const Banner*>(&widget)) {
        return banner->text();
    }
    return widget.property(qobject_cast<const QComboBox*>(&widget) ? "currentText" : "text").toString();
}

QStringList Journey::row(const QString& view, int line) {
    const QAbstractItemModel& model = *find<QAbstractItemView>(view).model();
    QStringList texts;
    for (int column = 0; column < model.columnCount(); ++column) {
        texts.append(model.index(line, column).data().toString());
    }
    return texts;
}

void Journey::goTo(const QString& page) {
    const QAbstractItemModel& pages = *find<QListWidget>("sideBar").model();
    clickItem("sideBar", pages.match(pages.index(0, 0), Qt::UserRole, page, 1, Qt::MatchExactly).value(0).row());
}

void Journey::click(const QString& name) {
    QWidget& widget = usable(name);
    const bool tick = qobject_cast<QCheckBox*>(&widget) || qobject_cast<QRadioButton*>(&widget);
    clickOn(&widget, tick ? QPoint(8, widget.height() / 2) : widget.rect().center());
}

void Journey::clickTab(const QString& tabs, const QString& title) {
    QTabBar& bar = *dynamic_cast<QTabWidget&>(usable(tabs)).tabBar();
    for (int tab = 0; tab < bar.count(); ++tab) {
        if (bar.tabText(tab) == title) {
            clickOn(&bar, bar.tabRect(tab).center());
        }
    }
    demand(bar.tabText(bar.currentIndex()) == title, "Cannot reach the tab " + title);
}

void Journey::clickItem(const QString& view, int row, int column) {
    auto& items = dynamic_cast<QAbstractItemView&>(usable(view));
    clickOn(items.viewport(), itemArea(items, row, column).center());
}

void Journey::tickItem(const QString& view, int row, int column) {
    auto& items = dynamic_cast<QAbstractItemView&>(usable(view));
    const QRect area = itemArea(items, row, column);
    clickOn(items.viewport(), {area.left() + 10, area.center().y()});
}

void Journey::clickPlot(const QString& name, double x, double y) {
    const auto& plot = dynamic_cast<Plot&>(usable(name));
    clickOn(plot.childAt(plot.rect().center()), plot.pixelAt(x, y));
}

void Journey::choose(const QString& name, const QString& item) {
    auto& box = dynamic_cast<QComboBox&>(usable(name));
    const int row = box.findText(item);
    demand(row >= 0, name + " does not offer " + item);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(row, 0));
    QTest::keyClick(box.view(), Qt::Key_Enter);
    QApplication::processEvents();
}

void Journey::type(const QString& name, const QString& text) {
    QWidget& widget = usable(name);
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&widget, Qt::Key_Delete);
    QTest::keyClicks(&widget, text);
    QTest::keyClick(&widget, Qt::Key_Enter);
    QApplication::processEvents();
}

void Journey::chooseFile(const QString& path) {
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    demand(dialog != nullptr, "No file dialog is open");
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Enter);
    settle();
}

void Journey::openSmallCohort(const DemoOptions& options) {
    workspace.open(std::make_shared<const Cohort>(demoCohort(options)));
    StudyPlan plan;
    plan.repeats = 2;
    plan.overrides.set("members", "1");
    workspace.setPlan(plan);
    settle();
}

void Journey::settle() {
    const auto quiet = [this] {
        QApplication::processEvents();
        return workspace.jobs().idle() && QThreadPool::globalInstance()->activeThreadCount() == 0;
    };
    demand(QTest::qWaitFor(quiet, kPatienceMilliseconds), "Background work did not end");
}

}  // namespace cohortex::test
