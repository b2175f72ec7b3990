package record

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"openloops/parser"
	"openloops/thread"
)

// fill sets every field, so that one which Pack forgets is noticed.
func fill(v reflect.Value, random *rand.Rand) {
	switch value := v.Addr().Interface().(type) {
	case *time.Time:
		*value = time.Unix(random.Int64N(1<<31), 0).In(time.FixedZone("", 5*3600+45*60))
		return
	case *thread.Node:
		*value = thread.NodeOf(&parser.Message{ID: "<b@x>", InReplyTo: "<a@x>", Conversation: "c", Subject: "Re: Lease", FailedRecipients: []string{"lee@x.example"}})
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for _, element := range v.Seq2() {
			fill(element, random)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random)
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(string(rune('一' + random.IntN(1000))))
	default:
		v.Set(reflect.ValueOf(random.Int64() - 1<<62 | 1).Convert(v.Type()))
	}
}

func TestEveryFieldOfARecordSurvivesPacking(t *testing.T) {
	records := make([]Record, 3) // the second is left empty
	for i := 0; i < len(records); i += 2 {
		fill(reflect.ValueOf(&records[i]).Elem(), rand.New(rand.NewPCG(1, uint64(i))))
		records[i].Place.Source = ""
	}
	count := 0
	for i, got := range Unpack(Pack(records), "") {
		if count++; !reflect.DeepEqual(*got, records[i]) {
			t.Errorf("got  %+v %+v\nwant %+v %+v", got, got.Said, records[i], records[i].Said)
		}
	}
	if count != len(records) {
		t.Errorf("%d records", count)
	}
}
